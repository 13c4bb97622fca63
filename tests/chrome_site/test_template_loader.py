from django.template import Context, Engine


def rendered(folder, name, source, **values):
    (folder / name).write_text(source)
    engine = Engine(dirs=[folder], loaders=["chrome_site.template_loader.Loader"])
    return engine.get_template(name).render(Context(values))


def test_a_formatted_template_is_sent_without_its_indents(tmp_path):
    source = '<a\n  href="/"\n>One\n    two</a>'
    assert rendered(tmp_path, "page.html", source) == '<a href="/">One two</a>'


def test_what_people_wrote_keeps_its_lines(tmp_path):
    assert rendered(tmp_path, "page.html", "<p>{{ text }}</p>", text="a\n  b") == "<p>a\n  b</p>"


def test_a_mail_keeps_its_lines(tmp_path):
    assert rendered(tmp_path, "mail.txt", "One\n\n  two") == "One\n\n  two"
