package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"time"

	"tilebot/internal/fakediscord"
	"tilebot/internal/game/memory"
)

// What every memory board and every Wordle board says, and no refusal does.
const (
	memoryBoard = "pairs"
	wordleBoard = "Wordle"
)

// deal gives every player a live memory game.
func (s *subject) deal(ctx context.Context) error {
	return forEach(ctx, 0, s.players, func(ctx context.Context, n int) error {
		answer, err := s.ask(ctx, memoryBoard, func() *fakediscord.Interaction {
			if s.baseline {
				return s.player(n).Raw(fakediscord.CommandInteraction, nil, `{"name":"memory","type":1}`)
			}
			return s.player(n).Command("memory play")
		})
		s.boards[n] = answer.Message
		return err
	})
}

// cardPlayer plays one memory game with perfect recall.
type cardPlayer struct {
	*subject
	n int
	// imagined stands in for the faces that the baseline never shows.
	imagined []memory.Face
	misses   int
}

func (s *subject) cardPlayer(n int) *cardPlayer {
	return &cardPlayer{subject: s, n: n, imagined: memory.Shuffle(memory.Medium, rand.New(rand.NewPCG(uint64(n), 0))).Faces}
}

// press presses a button of the player's board, and returns the card's face.
func (p *cardPlayer) press(ctx context.Context, button int) (string, error) {
	board := p.boards[p.n]
	answer, err := p.ask(ctx, memoryBoard, func() *fakediscord.Interaction {
		return p.player(p.n).Press(board, board.Buttons()[button].CustomID)
	})
	if err != nil {
		return "", err
	}
	if p.baseline {
		return strconv.Itoa(int(p.imagined[button])), nil
	}
	p.boards[p.n] = answer.Message
	return answer.Message.Buttons()[button].EmojiName(), nil
}

// clearBoard plays the game to its end, and restarts it.
func (p *cardPlayer) clearBoard(ctx context.Context) error {
	seen := map[string]int{}
	for next := 0; next < len(p.imagined); next++ {
		face, err := p.press(ctx, next)
		if err != nil {
			return err
		}
		if twin, known := seen[face]; known {
			if _, err := p.press(ctx, twin); err != nil {
				return err
			}
			continue
		}
		seen[face] = next
		next++
		if err := p.gamble(ctx, next, face, seen); err != nil {
			return err
		}
	}
	if p.baseline {
		return nil
	}
	if !strings.Contains(p.boards[p.n].Text(), "Cleared") {
		return errors.New("a game did not end: " + p.boards[p.n].Text())
	}
	_, err := p.press(ctx, len(p.imagined))
	return err
}

// gamble turns an unseen card as the second of a move, and takes the pair that a
// miss may reveal.
func (p *cardPlayer) gamble(ctx context.Context, card int, wanted string, seen map[string]int) error {
	face, err := p.press(ctx, card)
	if err != nil || face == wanted {
		return err
	}
	p.misses++
	if err := p.awaitTurnBack(card, face); err != nil {
		return err
	}
	// Nobody presses in the instant that a miss turns back.
	time.Sleep(quickMiss / 4)
	twin, known := seen[face]
	if seen[face] = card; !known {
		return nil
	}
	if _, err := p.press(ctx, twin); err != nil {
		return err
	}
	_, err = p.press(ctx, card)
	return err
}

// awaitTurnBack watches the board, since the token of any press may redraw it. It
// polls, as thousands who woke at each change in the stand-in would take the cores.
func (p *cardPlayer) awaitTurnBack(card int, face string) error {
	for began := time.Now(); time.Since(began) < 10*time.Second; {
		time.Sleep(quickMiss + quickMiss/8)
		if p.baseline || p.boards[p.n].Latest().Buttons()[card].EmojiName() != face {
			return nil
		}
	}
	return errors.New("a miss did not turn back within 10 s")
}

// clearBoards has count players, from first, each play a whole memory game.
func (s *subject) clearBoards(ctx context.Context, first, count int) error {
	return forEach(ctx, first, count, func(ctx context.Context, n int) error { return s.cardPlayer(n % s.players).clearBoard(ctx) })
}

func (s *subject) guess(n int, word string) *fakediscord.Interaction {
	return s.player(n).Command("wordle guess", fakediscord.String("word", word))
}

// guessAll has a player guess the words in turn, and returns their last board.
func (s *subject) guessAll(ctx context.Context, n int, words ...string) (answer fakediscord.Answer, err error) {
	for _, word := range words {
		if answer, err = s.ask(ctx, wordleBoard, func() *fakediscord.Interaction { return s.guess(n, word) }); err != nil {
			break
		}
	}
	return answer, err
}

var revealed = regexp.MustCompile(`The word was \*\*([A-Z]+)`)

// winningGame returns four guesses of which the last is today's word, which it
// learns by losing as someone outside the population.
func (s *subject) winningGame(ctx context.Context) ([]string, error) {
	answer, err := s.guessAll(ctx, s.players, misses...)
	if err != nil {
		return nil, err
	}
	word := revealed.FindStringSubmatch(answer.Message.Text())
	if word == nil {
		return nil, errors.New("a lost game does not show its word: " + answer.Message.Text())
	}
	return append(misses[:3:3], strings.ToLower(word[1])), nil
}

// winGames has count players, from first, each play the guesses.
func (s *subject) winGames(ctx context.Context, first, count int, guesses []string) error {
	return forEach(ctx, first, count, func(ctx context.Context, n int) error {
		_, err := s.guessAll(ctx, n, guesses...)
		return err
	})
}

// timeCommand returns the median time to the answer of a command that each of
// count players runs in turn.
func (s *subject) timeCommand(ctx context.Context, count int, want, path string, args ...fakediscord.Arg) (time.Duration, error) {
	times := make([]time.Duration, count)
	for n := range times {
		began := time.Now()
		if _, err := s.ask(ctx, want, func() *fakediscord.Interaction { return s.player(n%s.players).Command(path, args...) }); err != nil {
			return 0, err
		}
		times[n] = time.Since(began)
	}
	return median(times), nil
}

// remindAt sets a player's reminder for an hour in UTC, and returns their DM, which has had a greeting.
func (s *subject) remindAt(ctx context.Context, n, hour int) (channelSet, error) {
	at := fmt.Sprintf("%02d:00", hour)
	_, err := s.ask(ctx, at, func() *fakediscord.Interaction {
		return s.player(n).Command("wordle settings", fakediscord.String("reminder", at))
	})
	dm := s.discord.BotDM(fakediscord.User{ID: playerID(n).Text()})
	return channelSet{dm.ID: true}, err
}

// askForHelp is the least that a player can do. It also tells the bot the time.
func (s *subject) askForHelp(ctx context.Context, channel fakediscord.Channel, n int) error {
	_, err := s.ask(ctx, "How to play", func() *fakediscord.Interaction {
		return s.playerIn(channel, n).Command("wordle help")
	})
	return err
}
