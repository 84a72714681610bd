from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    default_site = "yooloo_site.admin_site.OwnersSite"
