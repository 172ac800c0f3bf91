"""A site that shows the element, under a strict Content-Security-Policy."""

from playwright.sync_api import expect

RECORD_EVENTS = """
    window.heard = [];
    for (const type of ["change", "end", "error", "result"])
        document.addEventListener(`scorpion-${type}`, ({ detail }) => heard.push({ type, ...detail }));
"""


class Host:
    def __init__(self, visitor, site, server_url):
        self.visitor, self.page, self.site, self.server_url = visitor, visitor.page, site, server_url
        self.element = self.page.locator("scorpion-table")
        self.page.add_init_script(RECORD_EVENTS)

    def show(self, body, css=""):
        script = f'<script type="module" src="{self.server_url}/sdk/table.js"></script>'
        head = '<!doctype html><html lang="en"><title>Games</title><link rel="stylesheet" href="/site.css">'
        head += '<meta name="viewport" content="width=device-width">'
        self.site.files = {"/": f"{head}{script}<main><h1>Games</h1>{body}</main>", "/site.css": css}
        self.site.headers["Content-Security-Policy"] = (
            f"default-src 'none'; script-src {self.server_url}; connect-src 'self' {self.server_url}; "
            "img-src 'self'; style-src 'self'; require-trusted-types-for 'script'"
        )
        self.page.goto(self.site.url)
        return self.visitor

    def deal(self, attributes="deal=5", css=""):
        """Shows one table, and waits for its cards."""
        self.show(f"<scorpion-table {attributes}></scorpion-table>", css)
        expect(self.page.locator("[data-card]").first).to_be_visible()
        return self.visitor

    @property
    def game(self):
        return self.element.evaluate("table => table.play.game")

    @property
    def guest(self):
        return self.page.evaluate(
            "url => JSON.parse(localStorage[`scorpion.table.guest ${url}`])", self.server_url
        )

    def heard(self, kind):
        return self.page.evaluate("kind => heard.filter(({ type }) => type === kind)", kind)

    def requests_to(self, ending):
        return [one for one in self.visitor.requests if one.url.endswith(ending) and one.method != "OPTIONS"]
