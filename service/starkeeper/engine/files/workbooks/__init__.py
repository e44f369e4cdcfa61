"""Turns an `.xlsx`, `.xls` or `.ods` file into text, which the importers read as they would CSV."""
