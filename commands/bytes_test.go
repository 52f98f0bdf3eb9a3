package commands_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/testkit/control"
	"tilebot/internal/testkit/rig"
	"tilebot/internal/view/tiles"
)

// wantFewBytes holds a message to the limit on its JSON, which it must meet with none of its text cut off.
func wantFewBytes(t *testing.T, what string, m discord.Message) {
	t.Helper()
	payload, _ := m.Payload()
	var sent discord.Message
	if err := json.Unmarshal(payload, &sent); err != nil || len(payload) >= 10_000 || rig.TextOf(sent) != rig.TextOf(m) {
		t.Errorf("%s has %d bytes, and %d of the %d in its text: %v", what, len(payload), len(rig.TextOf(sent)), len(rig.TextOf(m)), err)
	}
	if testing.Verbose() && len(payload) > 6000 {
		t.Logf("%s has %d bytes", what, len(payload))
	}
}

// heavy is text of that many characters, of four bytes each.
func heavy(characters int) string { return strings.Repeat("𝕎", characters) }

// asHeavy has an interaction made under the longest name.
func asHeavy(s *rig.Server, in *discord.Interaction) discord.Message {
	in.Member.Nick = heavy(32)
	return s.Do(in).Message
}

func wideTable(in *language.Language, cell string) string {
	var file strings.Builder
	for row, word := range in.Answers(5)[:60] {
		if row%2 == 1 {
			word = cell
		}
		file.WriteString(word + strings.Repeat(","+fmt.Sprint(cell, row), 19) + "\n")
	}
	return file.String()
}

// largest has the screens that grow with what people have stored, each as large as it gets.
var largest = map[string]func(*rig.Server, *language.Language) []discord.Message{
	"previews of 20 columns": func(s *rig.Server, in *language.Language) (screens []discord.Message) {
		s.Say(rig.Admin, "wordle-admin add", fmt.Sprintf("words=%q", strings.Join(in.Answers(6)[:100], " ")))
		for _, cell := range []string{strings.Repeat(in.Answers(5)[0], 6), heavy(30)} {
			screens = append(screens, s.PreviewWords(wideTable(in, cell)), s.PreviewDeck(heavy(30), wideTable(in, cell)))
		}
		return screens
	},
	"a library and a deck": func(s *rig.Server, in *language.Language) []discord.Message {
		words, pairs := "word,meaning,hint\n", ""
		for i, word := range in.Answers(6)[:60] {
			words += word + "," + heavy(wordle.LongestMeaning) + "," + heavy(wordle.LongestHint) + "\n"
			pairs += fmt.Sprintf("%d%s,%s%d\n", i, heavy(28), heavy(28), i)
		}
		added := s.Do(rig.Press(rig.Admin, s.Button(s.PreviewWords(words), control.ImportAdd))).Message
		s.Do(rig.Press(rig.Admin, s.Button(s.PreviewDeck("deck", pairs), control.SaveDeck)))
		return []discord.Message{
			added, s.Say(rig.Admin, "wordle-admin library"), s.Say(rig.Admin, "wordle-admin setup", `language="ru"`),
			s.Pick(rig.Admin, s.Say(rig.Admin, "memory-admin decks"), "deck"), asHeavy(s, rig.Command(rig.Ann, "memory party", `size="huge"`, `theme="deck"`)),
		}
	},
	"a board beside 75 games": func(s *rig.Server, in *language.Language) []discord.Message {
		for author := range discord.ID(75) {
			post := s.Do(rig.Command(10+author, "wordle challenge", fmt.Sprintf("word=%q", in.Answers(6)[0]))).FollowUp
			s.Do(rig.Press(rig.Ann, s.Button(*post, control.TakeChallenge)))
			s.Do(rig.Guess(rig.Ann, in.Answers(6)[1]))
		}
		puzzle := fmt.Sprintf("puzzle=%q", wordle.PuzzleOf(in.Code(), 6))
		for _, word := range in.Answers(6)[:4] {
			s.Say(rig.Ann, "wordle guess", fmt.Sprintf("word=%q", word), puzzle)
		}
		board := s.Say(rig.Ann, "wordle play", puzzle)
		s.Say(rig.Ann, "wordle practice", "length=5")
		return []discord.Message{board, s.Do(rig.Guess(rig.Ann, in.Answers(6)[5])).Message}
	},
	"a full race and party": func(s *rig.Server, _ *language.Language) []discord.Message {
		lobby, party := asHeavy(s, rig.Command(10, "wordle race")), s.Say(rig.Ann, "memory party", `size="huge"`)
		for user := range discord.ID(24) {
			lobby = asHeavy(s, rig.Press(11+user, s.Button(lobby, control.JoinRace)))
		}
		race := asHeavy(s, rig.Press(10, s.Button(lobby, control.StartRace)))
		for user, pair := range rig.PairsOf(s.Party(rig.GameOn(party)).Table) {
			time.Sleep(time.Minute)
			asHeavy(s, rig.Flip(discord.ID(10+user), rig.GameOn(party), pair[0]))
			party = asHeavy(s, rig.Flip(discord.ID(10+user), rig.GameOn(party), pair[1]))
		}
		return []discord.Message{lobby, race, party, s.Do(rig.Press(10, s.Button(race, control.RefreshRace))).Message}
	},
	"a recap and results of four puzzles": func(s *rig.Server, _ *language.Language) []discord.Message {
		s.Say(rig.Admin, "wordle-admin setup", `channel="5"`)
		rig.SleepUntil(30, 12)
		s.SetResults(6, rig.MayPost)
		for _, puzzle := range []wordle.Puzzle{"en5", "ru5", "ru6", "de6"} {
			option, answers := fmt.Sprintf("puzzle=%q", puzzle), builtIn(puzzle.Language()).Answers(puzzle.Length())
			for user := range discord.ID(42) {
				s.Say(10+user, "wordle play", option)
				answer := s.Player(ids.Player(10 + user)).Dailies[player.SeriesOf(puzzle, rig.Guild)].Game.Answer
				for _, word := range append(answers[:user%7:user%7], answer) {
					asHeavy(s, rig.Command(10+user, "wordle guess", fmt.Sprintf("word=%q", word), option))
				}
			}
		}
		results := s.DuePost(time.Now())
		rig.SleepUntil(31, 10)
		return []discord.Message{results, s.Handler.Recap(s.Recap()), s.Say(rig.Ann, "wordle leaderboard", `period="last"`)}
	},
}

func TestTheLargestMessagesHaveFewEnoughBytesInEveryLanguage(t *testing.T) {
	for _, in := range (*language.Set)(nil).All() {
		for name, screens := range largest {
			t.Run(string(in.Code())+"/"+name, func(t *testing.T) {
				rig.InServer(t, func(t *testing.T, s *rig.Server) {
					var uploaded []discord.Emoji
					for i, tile := range tiles.Of(in) {
						uploaded = append(uploaded, discord.Emoji{ID: 1<<60 + discord.ID(i), Name: tile.Name()})
					}
					s.Handler.UseEmojis(uploaded)
					s.Speak(in.Code())
					for i, screen := range screens(s, in) {
						wantFewBytes(t, fmt.Sprint("screen ", i), screen)
					}
				})
			})
		}
	}
}
