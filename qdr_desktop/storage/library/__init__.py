"""Groups, presets and drafts, and how changes to them are merged."""
