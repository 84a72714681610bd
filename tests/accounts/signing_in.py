PASSWORD = "correct horse"


def sign_up(client, name, **data):
    return client.post("/accounts/signup/", {"username": name, "password": PASSWORD, **data})


def sign_in(client, name, password=PASSWORD, **data):
    return client.post("/accounts/login/", {"username": name, "password": password, **data})


def who(client):
    return client.get("/rules/").context["user"]


def with_password(user):
    user.set_password(PASSWORD)
    user.save()
    return user


def in_the_admin(browser, password=PASSWORD):
    assert browser.post("/admin/login/", {"password": password}).url == "/admin/"
    return browser


def at_the_desk(browser, password=PASSWORD):
    assert browser.post("/desk/door/", {"password": password}).url == "/desk/"
    return browser
