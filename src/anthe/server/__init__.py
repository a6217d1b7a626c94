"""The HTTP server: LanguageTool's protocol, a JSON API and a web page."""
