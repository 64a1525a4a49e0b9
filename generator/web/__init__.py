"""`playaid serve`: a local page that writes a campaign and hands it to the ordinary build."""
