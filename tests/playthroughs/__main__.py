from tests.playthroughs import PLAYTHROUGHS, path_of, playthrough

for case in PLAYTHROUGHS:
    path_of(*case).write_text(playthrough(*case), encoding="utf-8", newline="\n")
