from django.urls import path

from frontend.races.views import races, rooms

urlpatterns = [
    path("races", races.races, name="races"),
    path("games/<str:game>/race", races.find_race, name="find-race"),
    path("runs/<str:run_id>/race", races.race, name="race"),
    path("runs/<str:run_id>/ghost", races.ghost, name="ghost"),
    path("races/<str:code>", rooms.room, name="room"),
    path("races/<str:code>/screen", rooms.room, {"projector": True}, name="room-screen"),
    path("races/<str:code>/qr.svg", rooms.qr_code, name="room-qr"),
    path("races/<str:code>/join", rooms.join, name="join-room"),
    path("races/<str:code>/leave", rooms.leave, name="leave-room"),
    path("races/<str:code>/start", rooms.start, name="start-race"),
    path("races/<str:code>/end", rooms.end, name="end-race"),
    path("races/<str:code>/remove", rooms.remove, name="remove-from-lobby"),
    path("races/<str:code>/readmit", rooms.readmit, name="readmit-to-lobby"),
    path("races/<str:code>/rematch", rooms.rematch, name="rematch"),
    path("races/<str:code>/<int:number>", rooms.past_race, name="past-race"),
    path("races/<str:code>/<int:number>.csv", rooms.standings_csv, name="race-csv"),
    path(
        "races/<str:code>/<int:number>.xlsx",
        rooms.standings_csv,
        {"extension": "xlsx"},
        name="race-workbook",
    ),
]
