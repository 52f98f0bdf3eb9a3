package commands_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/view/control"
	"tilebot/internal/view/tiles"
)

// wantFewBytes holds a message to the limit on its JSON, which it must meet with none of its text cut off.
func wantFewBytes(t *testing.T, what string, m discord.Message) {
	t.Helper()
	payload, _ := m.Payload()
	var sent discord.Message
	if err := json.Unmarshal(payload, &sent); err != nil || len(payload) >= 10_000 || textOf(sent) != textOf(m) {
		t.Errorf("%s has %d bytes, and %d of the %d in its text: %v", what, len(payload), len(textOf(sent)), len(textOf(m)), err)
	}
	if testing.Verbose() && len(payload) > 6000 {
		t.Logf("%s has %d bytes", what, len(payload))
	}
}

// heavy is text of that many characters, of four bytes each.
func heavy(characters int) string { return strings.Repeat("𝕎", characters) }

// asHeavy has an interaction made under the longest name.
func (s *server) asHeavy(in *discord.Interaction) discord.Message {
	in.Member.Nick = heavy(32)
	return s.do(in).Message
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
var largest = map[string]func(*server, *language.Language) []discord.Message{
	"previews of 20 columns": func(s *server, in *language.Language) (screens []discord.Message) {
		s.say(admin, "wordle-admin add", fmt.Sprintf("words=%q", strings.Join(in.Answers(6)[:100], " ")))
		for _, cell := range []string{strings.Repeat(in.Answers(5)[0], 6), heavy(30)} {
			screens = append(screens, s.previewWords(wideTable(in, cell)), s.previewDeck(heavy(30), wideTable(in, cell)))
		}
		return screens
	},
	"a library and a deck": func(s *server, in *language.Language) []discord.Message {
		words, pairs := "word,meaning,hint\n", ""
		for i, word := range in.Answers(6)[:60] {
			words += word + "," + heavy(wordle.LongestMeaning) + "," + heavy(wordle.LongestHint) + "\n"
			pairs += fmt.Sprintf("%d%s,%s%d\n", i, heavy(28), heavy(28), i)
		}
		added := s.do(press(admin, s.button(s.previewWords(words), control.ImportAdd))).Message
		s.do(press(admin, s.button(s.previewDeck("deck", pairs), control.SaveDeck)))
		return []discord.Message{
			added, s.say(admin, "wordle-admin library"), s.say(admin, "wordle-admin setup", `language="ru"`),
			s.pick(admin, s.say(admin, "memory-admin decks"), "deck"), s.asHeavy(command(ann, "memory party", `size="huge"`, `theme="deck"`)),
		}
	},
	"a board beside 75 games": func(s *server, in *language.Language) []discord.Message {
		for author := range discord.ID(75) {
			post := s.do(command(10+author, "wordle challenge", fmt.Sprintf("word=%q", in.Answers(6)[0]))).FollowUp
			s.do(press(ann, s.button(*post, control.TakeChallenge)))
			s.do(guess(ann, in.Answers(6)[1]))
		}
		puzzle := fmt.Sprintf("puzzle=%q", wordle.PuzzleOf(in.Code(), 6))
		for _, word := range in.Answers(6)[:4] {
			s.say(ann, "wordle guess", fmt.Sprintf("word=%q", word), puzzle)
		}
		board := s.say(ann, "wordle play", puzzle)
		s.say(ann, "wordle practice", "length=5")
		return []discord.Message{board, s.do(guess(ann, in.Answers(6)[5])).Message}
	},
	"a full race and party": func(s *server, _ *language.Language) []discord.Message {
		lobby, party := s.asHeavy(command(10, "wordle race")), s.say(ann, "memory party", `size="huge"`)
		for user := range discord.ID(24) {
			lobby = s.asHeavy(press(11+user, s.button(lobby, control.JoinRace)))
		}
		race := s.asHeavy(press(10, s.button(lobby, control.StartRace)))
		for user, pair := range pairsOf(s.party(gameOn(party)).Table) {
			time.Sleep(time.Minute)
			s.asHeavy(flip(discord.ID(10+user), gameOn(party), pair[0]))
			party = s.asHeavy(flip(discord.ID(10+user), gameOn(party), pair[1]))
		}
		return []discord.Message{lobby, race, party, s.do(press(10, s.button(race, control.RefreshRace))).Message}
	},
	"a recap and results of four puzzles": func(s *server, _ *language.Language) []discord.Message {
		s.say(admin, "wordle-admin setup", `channel="5"`)
		sleepUntil(30, 12)
		s.setResults(6, mayPost)
		for _, puzzle := range []wordle.Puzzle{"en5", "ru5", "ru6", "de6"} {
			option, answers := fmt.Sprintf("puzzle=%q", puzzle), builtIn(puzzle.Language()).Answers(puzzle.Length())
			for user := range discord.ID(42) {
				s.say(10+user, "wordle play", option)
				answer := s.player(uint64(10 + user)).Dailies[player.SeriesOf(puzzle, guild)].Game.Answer
				for _, word := range append(answers[:user%7:user%7], answer) {
					s.asHeavy(command(10+user, "wordle guess", fmt.Sprintf("word=%q", word), option))
				}
			}
		}
		due, err := s.store.DuePosts(s.t.Context(), time.Now())
		s.must(err)
		edit, err := s.store.ClaimPost(s.t.Context(), due[0], time.Now())
		s.must(err)
		sleepUntil(31, 10)
		report, err := s.store.ClaimRecap(s.t.Context(), guild, time.Now())
		s.must(err)
		return []discord.Message{s.handler.Draw(edit, time.Now()), s.handler.Recap(report), s.say(ann, "wordle leaderboard", `period="last"`)}
	},
}

func TestTheLargestMessagesHaveFewEnoughBytesInEveryLanguage(t *testing.T) {
	for _, in := range (*language.Set)(nil).All() {
		for name, screens := range largest {
			t.Run(string(in.Code())+"/"+name, func(t *testing.T) {
				inServer(t, func(t *testing.T, s *server) {
					var uploaded []discord.Emoji
					for i, tile := range tiles.Of(in) {
						uploaded = append(uploaded, discord.Emoji{ID: 1<<60 + discord.ID(i), Name: tile.Name()})
					}
					s.handler.UseEmojis(uploaded)
					s.speak(in.Code())
					for i, screen := range screens(s, in) {
						wantFewBytes(t, fmt.Sprint("screen ", i), screen)
					}
				})
			})
		}
	}
}
