"""The widgets for spirits, drones and vehicles."""
