"""A Mission as one file, with its pages, maps and NPCs; and the starter Mission, which is one."""
