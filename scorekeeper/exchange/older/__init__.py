"""What earlier releases left with their users. Nothing new is written in these formats."""
