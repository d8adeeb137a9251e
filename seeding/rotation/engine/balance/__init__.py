"""Method `balanced`: swapping entrants until everyone's opponents are about equally strong."""
