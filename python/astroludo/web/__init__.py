"""The server and the page of `astroludo serve`. It needs the extra `web`.

`app.py` lists the requests, `frames.py` holds all that a browser is told of a position, and
`static/` is the page.
"""
