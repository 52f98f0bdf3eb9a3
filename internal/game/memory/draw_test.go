package memory_test

import "tilebot/commands/memory"

// The views whose secrecy is checked.
var drawSolo, drawDuel = memory.DrawSolo, memory.DrawDuel
