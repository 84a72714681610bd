"""What each mail says, in each language."""

GREETINGS = {"en": "Hello O'Neil,", "de": "Hallo O'Neil,"}
FOOTERS = {"en": "To stop mail about matches:", "de": "E-Mails zu Partien abbestellen:"}
TEXTS = {
    "en": {
        "confirm": (
            "Confirm your address for YooLoo",
            "To confirm your address, open this link within 7 days and sign in as O'Neil. If that "
            "is not your account, someone has mistyped their address, and you can ignore this "
            "mail.",
        ),
        "reset": (
            "A new password for YooLoo",
            "Open this link to choose a new password. If you did not ask for this, ignore it.",
        ),
        "address_proposed": (
            "Your address for YooLoo is about to change",
            "Your password was used to give your account a new address: o'neil@example.com. Until "
            "that one is confirmed, your mail still comes here. If that was not you, choose a new "
            "password now, which also stops the change:",
        ),
        "address_changed": (
            "Your address for YooLoo has changed",
            "Your mail now goes to o'neil@example.com, and so does the link for a forgotten "
            "password. If that was not you, tell the owner of this site:",
        ),
        "address_removed": (
            "Your address for YooLoo was removed",
            "Your account no longer has an address, so you get no more mail, and cannot reset a "
            "forgotten password. If you did not want that, tell the owner of this site:",
        ),
        "password_changed": (
            "Your password for YooLoo has changed",
            "Your account has a new password. If you neither chose it nor asked the site’s owner "
            "for it, choose another now:",
        ),
        "new_device": (
            "A new device has signed in to YooLoo",
            "A new device has signed in to your account: Unknown browser. If it is not yours, "
            "choose a new password, which signs it out:",
        ),
        "renamed": (
            "Your username for YooLoo has changed",
            "From now on you sign in as O'Neil. If you did not change your name, someone else is "
            "signed in to your account. A new password signs them out:",
        ),
        "invitation": (
            "Zoë invites you to a match of YooLoo",
            "A seat is waiting for you until March 15. It is 10 rounds. Time to sort: 1 day.",
        ),
        "revenge": (
            "Zoë wants revenge in YooLoo",
            "A seat is waiting for you until March 15. It is 1 round. Time to sort: 90 seconds.",
        ),
        "still_waiting": (
            "YooLoo match CODE is still waiting for you",
            "You have until March 15 to sort your cards. The others can also go on without you.",
        ),
        "company": (
            "Someone has come to your YooLoo table",
            "Come back now, or the match may start without you.",
        ),
        "start": (
            "YooLoo match CODE is waiting for you to start it",
            "Nobody else is expected. Start the match, with a bot if a seat is missing.",
        ),
        "no_clock": (
            "Your move in YooLoo match CODE",
            "It is your move. No clock is running yet.",
        ),
        "nudge": (
            "Zoë is waiting for you in YooLoo",
            "That was a nudge: the table can go on once you have moved.",
        ),
        "reports": (
            "Reports are waiting at your desk",
            "A name or a line of talk was reported. You get at most one such message a day.",
        ),
        "name_reset": (
            "Your username for YooLoo has changed",
            "The site’s owner has reset your name to Player CODE. Your old one still signs you in. "
            "You can choose another here:",
        ),
        "suspended": (
            "Your account is suspended",
            "The site’s owner gives this reason:\n\nSpam & <more>\n\n"
            "You can still sign in to download or delete your data.",
        ),
        "let_back_in": ("You can play again", "The site’s owner has lifted your suspension."),
        "call": (
            "Zoë calls you to Cards & Co",
            "Your club is getting together for YooLoo. Come and take a seat.",
        ),
        "matchday": (
            "Cups & Co: matchday 1 has begun",
            "Your table is dealt, and you can sort now. The matchday ends on March 8 at 13:00 "
            "(CET), and its rounds share that time.",
        ),
        "matchday_ends": (
            "Cups & Co: matchday 1 ends soon",
            "Your table has not finished. On March 8 at 13:00 (CET), stand-ins play what is left. "
            "You get points only if you sort at least half of the rounds.",
        ),
        "your_move": (
            "Your move in YooLoo match CODE",
            "It is your move. Each move at this table may take up to 1 day.",
        ),
        "stand_in": (
            "A stand-in has played for you in YooLoo match CODE",
            "The table went on without you. Open the match to see how it stands, and to play on "
            "yourself.",
        ),
        "reminder": (
            "Time is running out in YooLoo match CODE",
            "The table waits only a few more hours for you. After that, your draft or a stand-in "
            "plays.",
        ),
    },
    "de": {
        "confirm": (
            "Bestätige deine Adresse für YooLoo",
            "Um deine Adresse zu bestätigen, öffne diesen Link innerhalb von 7 Tagen und melde "
            "dich als O'Neil an. Ist das nicht dein Konto, hat sich jemand bei der Adresse "
            "vertippt, und du kannst diese E-Mail ignorieren.",
        ),
        "reset": (
            "Ein neues Passwort für YooLoo",
            "Öffne diesen Link, um ein neues Passwort zu wählen. Wenn du das nicht angefordert "
            "hast, ignoriere diese E-Mail.",
        ),
        "address_proposed": (
            "Deine Adresse für YooLoo soll geändert werden",
            "Mit deinem Passwort wurde für dein Konto eine neue Adresse eingetragen: "
            "o'neil@example.com. Bis sie bestätigt ist, kommen deine E-Mails weiter hierher. Wenn "
            "du das nicht warst, wähle jetzt ein neues Passwort. Das stoppt auch die Änderung:",
        ),
        "address_changed": (
            "Deine Adresse für YooLoo wurde geändert",
            "Deine E-Mails gehen jetzt an o'neil@example.com, auch der Link für ein vergessenes "
            "Passwort. Wenn du das nicht warst, wende dich an die Person, die diese Seite "
            "betreibt:",
        ),
        "address_removed": (
            "Deine Adresse für YooLoo wurde entfernt",
            "Dein Konto hat keine Adresse mehr. Du bekommst also keine E-Mails mehr und kannst ein "
            "vergessenes Passwort nicht zurücksetzen. Wenn du das nicht wolltest, wende dich an "
            "die Person, die diese Seite betreibt:",
        ),
        "password_changed": (
            "Dein Passwort für YooLoo wurde geändert",
            "Dein Konto hat ein neues Passwort. Wenn du es weder selbst gewählt noch darum gebeten "
            "hast, wähle jetzt ein anderes:",
        ),
        "new_device": (
            "Ein neues Gerät hat sich bei YooLoo angemeldet",
            "Ein neues Gerät hat sich in deinem Konto angemeldet: Unbekannter Browser. Wenn es "
            "nicht deins ist, wähle ein neues Passwort. Das meldet es ab:",
        ),
        "renamed": (
            "Dein Benutzername für YooLoo wurde geändert",
            "Ab jetzt meldest du dich als O'Neil an. Wenn du deinen Namen nicht geändert hast, ist "
            "jemand anderes in deinem Konto angemeldet. Ein neues Passwort meldet diese Person ab:",
        ),
        "invitation": (
            "Zoë lädt dich zu einer Partie YooLoo ein",
            "Ein Platz wartet bis zum 15. März auf dich. Es geht über 10 Runden. Zeit zum "
            "Sortieren: 1 Tag.",
        ),
        "revenge": (
            "Zoë will Revanche bei YooLoo",
            "Ein Platz wartet bis zum 15. März auf dich. Es geht über 1 Runde. Zeit zum "
            "Sortieren: 90 Sekunden.",
        ),
        "still_waiting": (
            "Die YooLoo-Partie CODE wartet noch auf dich",
            "Du hast bis zum 15. März Zeit, deine Karten zu sortieren. Die anderen können auch "
            "ohne dich weiterspielen.",
        ),
        "company": (
            "Jemand ist an deinen YooLoo-Tisch gekommen",
            "Komm jetzt zurück, sonst beginnt die Partie vielleicht ohne dich.",
        ),
        "start": (
            "Die YooLoo-Partie CODE wartet darauf, dass du sie startest",
            "Es wird niemand mehr erwartet. Starte die Partie, mit einem Bot, falls ein Platz "
            "fehlt.",
        ),
        "no_clock": (
            "Du bist dran in der YooLoo-Partie CODE",
            "Du bist dran. Noch läuft keine Uhr.",
        ),
        "nudge": (
            "Zoë wartet bei YooLoo auf dich",
            "Das war ein Stupser: Es geht weiter, sobald du gezogen hast.",
        ),
        "reports": (
            "Auf deinem Schreibtisch liegen Meldungen",
            "Ein Name oder eine Zeile wurde gemeldet. Du bekommst höchstens eine solche Nachricht "
            "am Tag.",
        ),
        "name_reset": (
            "Dein Benutzername für YooLoo wurde geändert",
            "Wer diese Seite betreibt, hat deinen Namen auf Player CODE zurückgesetzt. Mit dem "
            "alten kannst du dich weiter anmelden. Hier kannst du einen anderen wählen:",
        ),
        "suspended": (
            "Dein Konto ist gesperrt",
            "Wer diese Seite betreibt, nennt diesen Grund:\n\nSpam & <more>\n\n"
            "Du kannst dich weiter anmelden, um deine Daten herunterzuladen oder zu löschen.",
        ),
        "let_back_in": (
            "Du kannst wieder spielen",
            "Wer diese Seite betreibt, hat deine Sperre aufgehoben.",
        ),
        "call": (
            "Zoë ruft dich zu Cards & Co",
            "Dein Club trifft sich zu YooLoo. Komm und nimm Platz.",
        ),
        "matchday": (
            "Cups & Co: Spieltag 1 hat begonnen",
            "Dein Tisch steht, und du kannst jetzt sortieren. Der Spieltag endet am 8. März um "
            "13:00 (CET), und seine Runden teilen sich diese Zeit.",
        ),
        "matchday_ends": (
            "Cups & Co: Spieltag 1 endet bald",
            "Dein Tisch ist noch nicht fertig. Am 8. März um 13:00 (CET) spielen Vertretungen den "
            "Rest. Punkte bekommst du nur, wenn du mindestens die Hälfte der Runden sortierst.",
        ),
        "your_move": (
            "Du bist dran in der YooLoo-Partie CODE",
            "Du bist dran. Jeder Zug an diesem Tisch darf bis zu 1 Tag dauern.",
        ),
        "stand_in": (
            "Eine Vertretung hat in der YooLoo-Partie CODE für dich gespielt",
            "Der Tisch hat ohne dich weitergespielt. Öffne die Partie, um den Stand zu sehen und "
            "selbst weiterzuspielen.",
        ),
        "reminder": (
            "Die Zeit in der YooLoo-Partie CODE läuft ab",
            "Der Tisch wartet nur noch wenige Stunden auf dich. Danach wird dein Entwurf gespielt, "
            "oder eine Vertretung springt ein.",
        ),
    },
}
