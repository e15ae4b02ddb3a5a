from django.urls import path

from frontend.runs.views import guides, play, practice, results

urlpatterns = [
    path("games/<str:game>/start", play.start, name="start"),
    path("games/<str:game>/lesson", guides.lesson, name="lesson"),
    path("how-to-play", guides.how_to_play, name="how-to-play"),
    path("practice/<str:game>/<int:start_at>", practice.from_puzzle, name="practice-from"),
    path("runs/<str:run_id>/play", play.play, name="play"),
    path("runs/<str:run_id>/result", results.result, name="result"),
    path("runs/<str:run_id>/try", practice.same_set, name="same-set"),
]
