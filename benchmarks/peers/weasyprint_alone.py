"""Typesets the very HTML of a post's handout, with its fonts and charts: a pickle of both."""

import pickle
import sys
from pathlib import Path

from weasyprint import HTML
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher, URLFetcherResponse

html, files = pickle.loads(Path(sys.argv[1]).read_bytes())


class Fetcher(URLFetcher):
    def fetch(self, url: str, headers: object = None) -> URLFetcherResponse:
        return URLFetcherResponse(url, files[url])


page = HTML(string=html, url_fetcher=Fetcher())
page.write_pdf(
    "post.pdf", font_config=FontConfiguration(), pdf_variant="pdf/ua-1", presentational_hints=True
)
