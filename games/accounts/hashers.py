from django.contrib.auth.hashers import Argon2PasswordHasher


class PasswordHasher(Argon2PasswordHasher):
    """Argon2id at the least cost that OWASP recommends.

    Django's defaults take so long that a class signing in together would queue for minutes.
    """

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
