"""What every game is built with: the narrator, the driver of scenes, forecasts and data files."""
