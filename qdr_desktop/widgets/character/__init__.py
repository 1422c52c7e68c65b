"""The page on which a Shadowrun 4 character is seen and edited."""
