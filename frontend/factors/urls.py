from django.urls import path

from frontend.factors.views import codes, overview, passkeys, showing

urlpatterns = [
    path("sign-in/passkey", showing.PasskeySignInView.as_view(), name="passkey-sign-in"),
    path("account/confirm/passkey", showing.ShowPasskeyView.as_view(), name="show-passkey"),
    path("account/second-factor", showing.SecondFactorView.as_view(), name="second-factor"),
    path("account/security", overview.OverviewView.as_view(), name="factors"),
    path("account/security/passkeys/new", passkeys.AddView.as_view(), name="add-passkey"),
    path("account/security/passkeys/<int:factor_id>", passkeys.EditView.as_view(), name="passkey"),
    path("account/security/app", codes.AppView.as_view(), name="authenticator-app"),
    path("account/security/codes", codes.RecoveryView.as_view(), name="recovery-codes"),
    path("account/security/codes.txt", codes.RecoveryFileView.as_view(), name="recovery-file"),
]
