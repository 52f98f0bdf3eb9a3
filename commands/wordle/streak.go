package wordle

import (
	"tilebot/internal/game/player"
	"tilebot/internal/game/streak"
	"tilebot/internal/view"
)

// streakKept tells a player, before they guess, what has carried their streak over the day before, or can.
func streakKept(v view.View, streak streak.Streak, pen view.Pen) string {
	switch streak.Bridge {
	case streak.Frozen:
		left := v.Count("streak.left", streak.Freezes)
		if streak.Freezes == 0 {
			left = v.Say("streak.last")
		}
		return pen.Decorate("🧊", view.Sentences(v.Count("streak.frozen", streak.Current), left))
	case streak.Pardoned:
		return pen.Decorate("🔥", v.Count("streak.pardoned", streak.Current))
	}
	return view.When(streak.Freezes > 0, pen.Decorate("🧊", v.Freezes(streak)))
}

// streakAfter is for the end of a daily game.
func streakAfter(v view.View, board player.Board, pen view.Pen) string {
	streak := board.Streak
	line := v.Say("board.streak", "Current", v.Number(streak.Current), "Best", v.Number(streak.Best))
	if streak.Current > 0 {
		line = pen.Decorate("🔥", line)
	}
	if board.NoFreezes {
		return line
	}
	var hint string
	switch toGo := streak.FreezeEvery - streak.Current%streak.FreezeEvery; {
	case streak.Current > 0 && toGo == streak.FreezeEvery:
		hint = v.Count("streak.earned", streak.FreezeEvery)
	case streak.Current > 0 && streak.Freezes == 0:
		hint = v.Count("streak.to_go", toGo)
	}
	return view.Lines(
		line, view.When(streak.Freezes+streak.FreezesSpent > 0, pen.Decorate("🧊", v.Freezes(streak))),
		view.When(hint != "", view.Small(hint)),
	)
}
