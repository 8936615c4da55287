"""The script, style and markup of the page that render/html.py writes."""
