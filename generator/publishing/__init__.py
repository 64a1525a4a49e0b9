"""From a blog post in Markdown to a verified handout, HTML, pictures and rule files."""
