// Package material is what a server's admins give their players to play with: a library of
// words and decks of cards, with the import and export of both.
package material

import (
	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
)

const (
	toLibrary     route.Link = "/wordle-admin library"
	toExportWords route.Link = "/wordle-admin export"
	toUploadWords route.Link = "/wordle-admin import|file"
	toUploadDeck  route.Link = "/memory-admin import|file|name"
)

// Feature has the commands and controls of a server's material.
var Feature = chat.ForAdmins(libraryPanel, wordPanel, wordFiles, deckFiles, deckPanel)
