package wordle

import (
	"tilebot/internal/game/player"
	"tilebot/internal/game/streak"
	"tilebot/internal/view"
)

// streakKept tells a player, before they guess, what has carried their streak over the day before, or can.
func streakKept(v view.View, s streak.Streak, pen view.Pen) string {
	switch s.Bridge {
	case streak.Frozen:
		left := v.Count("streak.left", s.Freezes)
		if s.Freezes == 0 {
			left = v.Say("streak.last")
		}
		return pen.Decorate("🧊", view.Sentences(v.Count("streak.frozen", s.Current), left))
	case streak.Pardoned:
		return pen.Decorate("🔥", v.Count("streak.pardoned", s.Current))
	}
	return view.When(s.Freezes > 0, pen.Decorate("🧊", v.Freezes(s)))
}

// streakAfter is for the end of a daily game.
func streakAfter(v view.View, board player.Board, pen view.Pen) string {
	s := board.Streak
	line := v.Say("board.streak", "Current", v.Number(s.Current), "Best", v.Number(s.Best))
	if s.Current > 0 {
		line = pen.Decorate("🔥", line)
	}
	if board.NoFreezes {
		return line
	}
	var hint string
	switch {
	case board.EarnedFreeze:
		hint = v.Say("streak.earned")
	case s.Current > 0 && s.Freezes == 0:
		hint = v.Count("streak.to_go", streak.FreezeEvery-s.Current%streak.FreezeEvery)
	}
	return view.Lines(
		line, view.When(s.Freezes > 0, pen.Decorate("🧊", v.Freezes(s))),
		view.When(hint != "", view.Small(hint)),
	)
}
