from yooloo_site.hosting import static_files


def test_static_files_are_collected_again_once_one_has_changed(settings, tmp_path):
    (tmp_path / "source").mkdir()
    source, served = tmp_path / "source/rules.txt", tmp_path / "served/rules.txt"
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATICFILES_DIRS, settings.STATIC_ROOT = [source.parent], served.parent
    settings.STORAGES = {"staticfiles": {"BACKEND": "yooloo_site.hosting.storage.BundledStorage"}}
    for text in ("ten cards", "six seats"):
        source.write_text(text)
        static_files.collect()
        assert text in {path.read_text() for path in served.parent.glob("rules.*.txt")}
