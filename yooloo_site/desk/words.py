"""Where the owner names the site, and writes its notice and its legal pages."""

from dataclasses import dataclass

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts import names, site_words
from accounts.models import SiteText
from accounts.screen import Screen
from accounts.site_words import Kind, Text
from yooloo_site.desk.door import owner_only
from yooloo_site.legal import stored_data

LONGEST_NOTICE, LONGEST_PAGE = 1_000, 30_000  # characters
ADVICE = {
    Kind.NOTICE: _("A few lines at the top of the home page: news, or a welcome."),
    Kind.IMPRINT: _("Who runs this site, and how to reach you."),
    Kind.PRIVACY: _(
        "Say who is responsible, how to reach you, and what your provider or proxy logs. "
        "The list of what the site stores follows your text, and keeps itself up to date."
    ),
    Kind.CONDUCT: _("What you expect of players, and what happens if they do not keep to it."),
}


def _require_room(text: str, most: int) -> None:
    """A field's own limit would have the browser cut what is pasted, and not say so."""
    if len(text) > most:
        message = _("That is %(length)d characters, and there is room for %(most)d.")
        raise forms.ValidationError(message, params={"length": len(text), "most": most})


class NameForm(forms.Form):
    name = forms.CharField(
        label=Kind.NAME.label,
        required=False,
        help_text=_("In the header, in titles and in mail. The game is still called YooLoo."),
        widget=forms.TextInput({"placeholder": site_words.DEFAULT_NAME, "autocomplete": "off"}),
    )

    def clean_name(self) -> str:
        if name := names.tidy(self.cleaned_data["name"]):
            _require_room(name, names.MAX_LENGTH)
            names.validate_name(name)
        return name


class TextForm(forms.Form):
    text = forms.CharField(required=False, widget=forms.Textarea({"rows": 12}))

    def __init__(self, request: HttpRequest, kind: Kind, language: str, saved: str) -> None:
        super().__init__(request.POST or None, initial={"text": saved})
        self.most = LONGEST_NOTICE if kind == Kind.NOTICE else LONGEST_PAGE
        field = self.fields["text"]
        field.label, field.help_text = kind.label, ADVICE[kind]
        field.widget.attrs |= {"lang": language, "data-saved": saved}

    def clean_text(self) -> str:
        text = "\n".join(self.cleaned_data["text"].splitlines())
        _require_room(text, self.most)
        return text


@dataclass(frozen=True)
class Row:
    kind: Kind
    written_in: list[str]
    opens_in: str


@dataclass(frozen=True)
class Words(Screen):
    template = "desk/words.html"
    form: NameForm
    rows: list[Row]


@dataclass(frozen=True)
class Editor(Screen):
    template = "desk/text.html"
    kind: Kind
    form: TextForm
    text: Text  # the preview
    stored: list[stored_data.Entry]
    has_preview: bool


@owner_only
def words(request: HttpRequest) -> HttpResponse:
    form = NameForm(request.POST or None, initial={"name": _saved(Kind.NAME)})
    if form.is_valid():
        site_words.write(Kind.NAME, form.cleaned_data["name"])
        messages.success(request, _("Saved."))
        return redirect("desk_words")
    written = set(SiteText.objects.values_list("kind", "language"))
    own = translation.get_language() or settings.LANGUAGE_CODE
    rows = []
    for kind in ADVICE:
        languages = [code for code, _name in settings.LANGUAGES if (kind, code) in written]
        rows.append(Row(kind, languages, own if own in languages else [*languages, own][0]))
    return Words(form, rows).render(request)


@owner_only
def edit(request: HttpRequest, which: str, language: str) -> HttpResponse:
    if which not in ADVICE or language not in dict(settings.LANGUAGES):
        raise Http404
    kind = Kind(which)
    shown = _saved(kind, language)
    form = TextForm(request, kind, language, shown)
    if form.is_valid():
        shown = form.cleaned_data["text"]
        if "save" in request.POST:
            site_words.write(kind, shown, language)
            messages.success(request, _("Saved.") if shown else _("The text is removed."))
            return redirect("desk_text", kind, language)
    with translation.override(language):
        stored = stored_data.entries() if kind == Kind.PRIVACY else []
    has_preview = bool(shown or stored) and not form.errors
    return Editor(kind, form, Text(shown, language), stored, has_preview).render(request)


def _saved(kind: Kind, language: str = "") -> str:
    """From the database, since this process may not yet have heard of the last change."""
    row = SiteText.objects.filter(kind=kind, language=language).first()
    return row.text if row else ""
