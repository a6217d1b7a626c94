"""LanguageTool's HTTP protocol, so that its add-ons work with only the address changed."""
