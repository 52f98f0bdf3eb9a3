package demo

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	bolt "go.etcd.io/bbolt"

	"tilebot/internal/fakediscord"
)

const (
	// clockMargin is how far ahead the saved clock is while the demo runs, so that after
	// a crash it never starts before a move that the bot has stored.
	clockMargin = time.Minute
	// savePause is the least time between saves.
	savePause = time.Second

	archiveBucket = "discord"
	clockKey      = "clock"
	messagesKey   = "messages"
	emojisKey     = "emojis"
	rolesKey      = "roles"
	localesKey    = "locales"
)

// archive keeps Discord's side of a demo across restarts: the clock, the app's emojis,
// each person's roles and locale, and the public messages and DMs, without which a duel or a
// challenge could not go on. The app, the server, its roles, the people and their DMs' channels
// need no keeping: their IDs are the same on every run.
type archive struct {
	file  *bolt.DB
	stage *stage

	mu sync.Mutex
	// reserved is the latest time that the clock has been about to jump to.
	reserved    time.Time
	emojisSaved int
}

type savedEmoji struct {
	fakediscord.Emoji
	Image []byte `json:"image"`
}

type savedMessage struct {
	fakediscord.Message
	PingedRoles []string `json:"mention_roles,omitempty"`
}

// restore gives the stand-in what was saved, if anything was.
func (a *archive) restore() error {
	var (
		clock    time.Time
		messages []savedMessage
		roles    holdings
		emojis   []savedEmoji
		locales  map[string]string
	)
	err := a.file.View(func(tx *bolt.Tx) error {
		bucket := tx.Bucket([]byte(archiveBucket))
		if bucket == nil {
			return nil
		}
		for key, into := range map[string]any{clockKey: &clock, messagesKey: &messages, emojisKey: &emojis, rolesKey: &roles, localesKey: &locales} {
			if data := bucket.Get([]byte(key)); data != nil {
				if err := json.Unmarshal(data, into); err != nil {
					return err
				}
			}
		}
		return nil
	})
	err = errors.Join(err, a.stage.restoreLocales(locales))
	for _, m := range messages {
		m.Pinged.Roles = m.PingedRoles
		err = errors.Join(err, a.stage.discord.RestoreMessage(m.Message))
	}
	if err != nil {
		return fmt.Errorf("cannot read %s (%w); give --data another directory", a.file.Path(), err)
	}
	for _, emoji := range emojis {
		a.stage.discord.RestoreEmoji(emoji.Emoji, emoji.Image)
	}
	a.emojisSaved = len(emojis)
	a.stage.restoreRoles(roles)
	for _, box := range a.stage.inboxes {
		box.markRead(box.Messages())
	}
	if !clock.IsZero() {
		a.stage.discord.SetTime(clock)
	}
	return nil
}

// keepSaving saves after each change, and before the clock can use up its margin, until ctx ends.
func (a *archive) keepSaving(ctx context.Context) error {
	for ctx.Err() == nil {
		changed := a.stage.discord.Changed()
		if err := a.save(clockMargin); err != nil {
			return err
		}
		select {
		case <-time.After(savePause):
		case <-ctx.Done():
		}
		select {
		case <-changed:
		case <-time.After(clockMargin / 2):
		case <-ctx.Done():
		}
	}
	return nil
}

// reserve saves the time that the clock is about to jump to.
func (a *archive) reserve(t time.Time) error {
	a.mu.Lock()
	a.reserved = t
	a.mu.Unlock()
	return a.save(clockMargin)
}

// save writes everything, with the clock ahead by margin.
func (a *archive) save(margin time.Duration) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	clock := a.stage.discord.Now()
	if a.reserved.After(clock) {
		clock = a.reserved
	}
	var messages []savedMessage
	for _, box := range a.stage.inboxes {
		messages = append(messages, a.lastingIn(box.Channel)...)
	}
	values := map[string]any{clockKey: clock.Add(margin), messagesKey: messages, rolesKey: a.stage.rolesHeld(), localesKey: a.stage.locales()}
	emojis := a.stage.discord.Emojis()
	if len(emojis) != a.emojisSaved {
		values[emojisKey] = a.withImages(emojis)
	}
	if err := a.write(values); err != nil {
		return fmt.Errorf("cannot save the demo in %s: %w", a.file.Path(), err)
	}
	a.emojisSaved = len(emojis)
	return nil
}

// lastingIn returns a channel's latest messages, less the private ones.
func (a *archive) lastingIn(channel fakediscord.Channel) (saved []savedMessage) {
	for _, m := range latestShown(slices.DeleteFunc(a.stage.discord.Messages(channel), (*fakediscord.Message).Ephemeral)) {
		saved = append(saved, savedMessage{*m, m.Pinged.Roles})
	}
	return saved
}

func (a *archive) withImages(emojis []fakediscord.Emoji) []savedEmoji {
	saved := make([]savedEmoji, len(emojis))
	for i, emoji := range emojis {
		image, _ := a.stage.discord.EmojiImage(emoji.ID)
		saved[i] = savedEmoji{emoji, image}
	}
	return saved
}

// write stores each value as JSON, all or none.
func (a *archive) write(values map[string]any) error {
	return a.file.Update(func(tx *bolt.Tx) error {
		bucket, err := tx.CreateBucketIfNotExists([]byte(archiveBucket))
		if err != nil {
			return err
		}
		for key, value := range values {
			data, err := json.Marshal(value)
			if err != nil {
				return err
			}
			if err := bucket.Put([]byte(key), data); err != nil {
				return err
			}
		}
		return nil
	})
}
