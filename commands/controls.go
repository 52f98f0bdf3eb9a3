package commands

import (
	"tilebot/internal/game/memory"
	"tilebot/internal/view"
	"tilebot/internal/view/control"
)

// controlTable has the handler of each button, select and text box.
func controlTable() map[control.Route]entry {
	return map[control.Route]entry{
		control.Play:             {label: "play button", args: 1, run: playByButton},
		control.AskGuess:         {label: "guess button", args: 3, run: askGuess, urgent: true},
		control.Guess:            {label: "guess box", args: 2, run: guessByBox},
		control.Share:            {label: "share", args: 2, run: share},
		control.Analyse:          {label: "analyse", args: 2, run: analyse, lane: analyses},
		control.Practise:         {label: "practice button", args: 1, extra: 1, run: practiseByButton},
		control.ConfirmPractice:  {label: "practice button", args: 2, extra: 1, run: confirmPractice},
		control.Resume:           {label: "resume", args: 2, run: resumeByButton},
		control.PickBoard:        {label: "resume", args: 1, run: resumeByList},
		control.CancelGuess:      {label: "guess choice", args: 1, run: cancelGuess},
		control.PlaceGuess:       {label: "guess choice", args: 3, run: placeGuess},
		control.TakeHint:         {label: "hint", args: 2, run: takeHint},
		control.ShowMonth:        {label: "archive", args: 2, run: turnMonth},
		control.PickDate:         {label: "archive", args: 2, run: pickDate},
		control.SetChallenge:     {label: "challenge", extra: 1, run: challengeByBox, needs: company},
		control.TakeChallenge:    {label: "challenge", args: 1, run: takeChallenge},
		control.RefreshChallenge: {label: "challenge", args: 1, run: refreshChallenge},
		control.TurnPage:         {label: "leaderboard page", args: 4, extra: 2, run: turnPage, needs: inServer},
		control.PostPage:         {label: "leaderboard page", args: 3, extra: 1, run: postPage, needs: inServer},
		control.ShowSettings:     {label: "settings", run: settings},
		control.AskErase:         {label: "settings", run: askErase},
		control.PlayThere:        {label: "play button", args: 1, run: playThere},
		control.StopReminders:    {label: "settings", run: stopReminders},
		control.Dismiss:          {label: "dismiss", run: dismiss},
		control.Erase:            {label: "delete data", run: erase},

		control.Flip:           {label: "flip", args: 4, run: flipSolo},
		control.FlipDaily:      {label: "flip", args: 4, run: flipDaily},
		control.Restart:        {label: "restart", args: 3, run: restart},
		control.NewGame:        {label: "new game", run: dealUnless()},
		control.PlayMedium:     {label: "new game", run: dealUnless(memory.Medium)},
		control.ResumeGame:     {label: "new game", extra: 1, run: resumeGame},
		control.ShareDeal:      {label: "share", args: 1, run: shareDeal},
		control.ConfirmRestart: {label: "restart", args: 3, run: confirmRestart},
		control.ConfirmDeal:    {label: "new game", args: 3, extra: 1, run: confirmDeal},
		control.DailyDeal:      {label: "new game", run: playDaily},

		control.Accept:        {label: "duel", args: 1, run: accept},
		control.Decline:       {label: "duel", args: 1, run: decline},
		control.FlipDuel:      {label: "duel flip", args: 3, run: flipDuel},
		control.Resign:        {label: "duel", args: 1, run: askResign},
		control.ConfirmResign: {label: "duel", args: 2, run: resign},
		control.Claim:         {label: "duel", args: 1, run: claim},

		control.AskCoopGuess: {label: "guess button", args: 3, run: askCoopGuess, urgent: true},
		control.CoopGuess:    {label: "coop guess", args: 2, run: guessInCoop},
		control.RefreshCoop:  {label: "coop", args: 2, run: refreshCoop},
		control.NextWord:     {label: "coop", args: 1, extra: 1, run: nextWord, needs: company},

		control.JoinRace:     {label: "race", args: 1, run: joinRace},
		control.StartRace:    {label: "race", args: 1, run: startRace},
		control.RefreshRace:  {label: "race", args: 1, run: refreshRace},
		control.OpenLane:     {label: "race", args: 1, run: openLane},
		control.AskRaceGuess: {label: "guess button", args: 3, run: askRaceGuess, urgent: true},
		control.RaceGuess:    {label: "race guess", args: 2, run: guessByRaceBox},
		control.Rematch:      {label: "race", args: 1, run: rematch, needs: company},

		control.FlipParty:    {label: "party flip", args: 2, run: flipParty},
		control.RefreshParty: {label: "party", args: 1, run: refreshParty},
		control.NextParty:    {label: "party", args: 1, run: nextParty, needs: company},

		control.ShowLibrary: {label: "library", args: 1, run: openLibrary, needs: admin},
		control.PickWord:    {label: "library", args: 1, run: pickWord, needs: admin},
		control.AskFind:     {label: "library", run: askFind, urgent: true, needs: admin},
		control.Find:        {label: "library", run: find, needs: admin},
		control.AskAdd:      {label: "library", args: 1, run: askAdd, urgent: true, needs: admin},
		control.Add:         {label: "library", args: 1, run: addByBox, needs: admin},
		control.AskSpelling: {label: "library", args: 2, run: askSpelling, urgent: true, needs: admin},
		control.Respell:     {label: "library", args: 2, run: respell, needs: admin},
		control.AskDate:     {label: "library", args: 2, run: askDate, urgent: true, needs: admin},
		control.SetDate:     {label: "library", args: 2, run: setDate, needs: admin},
		control.AskMeaning:  {label: "library", args: 2, run: askNote(view.MeaningPart), urgent: true, needs: admin},
		control.SetMeaning:  {label: "library", args: 2, run: setNote(view.MeaningPart), needs: admin},
		control.AskHint:     {label: "library", args: 2, run: askNote(view.HintPart), urgent: true, needs: admin},
		control.SetHint:     {label: "library", args: 2, run: setNote(view.HintPart), needs: admin},
		control.Remove:      {label: "library", args: 2, run: removeWord, needs: admin},
		control.AskClear:    {label: "library", args: 1, run: askClear, needs: admin},
		control.Clear:       {label: "library", args: 1, extra: 1, run: clearLibrary, needs: admin},

		control.ImportAdd:     {label: "import", args: 1, extra: 1, run: importAdding, needs: admin, lane: files},
		control.ImportReplace: {label: "import", args: 2, extra: 2, run: importReplacing, needs: admin, lane: files},
		control.ImportCancel:  {label: "import", run: cancelImport, needs: admin},
		control.ImportLayout:  {label: "import", args: 2, run: correctImport, needs: admin, lane: files},

		control.DeckLayout:    {label: "deck import", args: 2, run: correctDeck, needs: admin, lane: files},
		control.SaveDeck:      {label: "deck import", args: 4, run: saveDeck, needs: admin, lane: files},
		control.ShowDecks:     {label: "decks", run: showDecks, needs: admin},
		control.PickDeck:      {label: "decks", run: pickDeck, needs: admin},
		control.ExportDeck:    {label: "decks", args: 1, run: exportDeckByButton, needs: admin},
		control.AskRemoveDeck: {label: "decks", args: 1, run: askRemoveDeck, needs: admin},
		control.RemoveDeck:    {label: "decks", args: 2, run: removeDeck, needs: admin},

		control.ShowSetup:      {label: "setup", run: setUp, needs: admin},
		control.ListHidden:     {label: "setup", args: 1, run: listHidden, needs: admin},
		control.ChangeLanguage: {label: "setup", args: 3, run: confirmLanguage, needs: admin, lane: files},
		control.RecapOff:       {label: "recap", run: turnRecapOff, needs: admin},
		control.RecapResume:    {label: "recap", run: resumeRecap, needs: admin},
		control.ResultsOff:     {label: "setup", run: turnResultsOff, needs: admin},
		control.PingOff:        {label: "setup", run: turnPingOff, needs: admin},
		control.ChampionOff:    {label: "setup", run: turnChampionOff, needs: admin},
	}
}
