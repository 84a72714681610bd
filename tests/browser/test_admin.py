from accounts.models import User
from tests.accounts.signing_in import PASSWORD, with_password
from tests.browser.person import DESKTOP
from tests.game import member


def test_the_admin_works_under_the_content_security_policy(visitor, new_table):
    User.objects.create_superuser("Olga", password=PASSWORD)
    new_table(users={"white": with_password(member("Ann"))}, start=False)
    olga = visitor(size=DESKTOP)
    page = olga.page
    page.on("console", lambda line: line.type == "error" and olga.errors.append(line.text))

    olga.open("/admin/games/match/").fill("Username", "Olga")
    olga.fill("Password", PASSWORD)
    olga.button("Sign in").click()
    page.get_by_label("Select all objects").check()
    page.get_by_label("Action:").select_option("end")
    olga.press("Go")
    olga.sees("is over.")

    olga.open("/admin/accounts/user/add/")
    olga.open("/admin/accounts/user/").press("Ann")
    page.get_by_role("link", name="Set a new password").click()
    for field in ("password1", "password2"):
        page.locator(f"[name={field}]").fill(PASSWORD[::-1])
    page.get_by_role("button", name="Change password").click()
    olga.sees("Password changed successfully.")
