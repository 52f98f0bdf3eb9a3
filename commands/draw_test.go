package commands_test

import (
	"tilebot/commands/memory"
	"tilebot/commands/wordle"
)

// The views of two features, for the tests that also import the rules of the same names.
var (
	drawBoard, drawShared, drawAnalysis = wordle.DrawBoard, wordle.DrawShared, wordle.DrawAnalysis
	drawCoop, drawRace, drawRaceBoard   = wordle.DrawCoop, wordle.DrawRace, wordle.DrawRaceBoard
	wordRefused                         = wordle.WordRefused
	drawSolo, drawParty                 = memory.DrawSolo, memory.DrawParty
)
