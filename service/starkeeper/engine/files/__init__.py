"""What the importers share: workbooks, marks of secrecy, and the files of other tools."""
