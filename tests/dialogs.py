"""A dialog that stays open, as in a browser, while other things happen."""

import re


def error_beside(response, field):
    assert response.status_code == 422
    return re.search(rf'id="field-{field}_error"[^>]*>([^<]*)', response.text)[1]


class OpenDialog:
    def __init__(self, person, route, *args, **query):
        self._browser = person.browser
        response = person.get(route, *args, **query)
        self._url = response.wsgi_request.get_full_path()
        self._draw(response)

    def _draw(self, response):
        self.form = response.context["form"]
        self.shown = {field.name: field.value() for field in self.form}

    def save(self, **typed):
        """If it is refused, it is drawn again, and the next save sends what it then shows."""
        sent = {
            name: value
            for name, value in (self.shown | typed).items()
            if value is not None and value is not False
        }
        response = self._browser.post(self._url, sent, headers={"HX-Request": "true"})
        if response.status_code == 422:
            self._draw(response)
        return response

    def confirm(self):
        """Press the button that answers its warning."""
        return self.save(confirmed=self.form.confirmation[0])
