"""Tables: members, records, the log and the store. It serves every system through the marks on their protos."""
