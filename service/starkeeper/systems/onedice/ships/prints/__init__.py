"""Ships and battles, mapped to the print package's blocks."""
