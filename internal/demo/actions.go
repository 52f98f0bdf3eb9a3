package demo

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"tilebot/internal/fakediscord"
)

// modalsKept is how many of the latest text boxes can still be sent, from any tab.
const modalsKept = 64

// openModal is a text box with the ID of the user whom it was opened for.
type openModal struct {
	user string
	*fakediscord.Modal
}

// outcome is the bot's answer to an action.
type outcome struct {
	// Message is only an ID: messages reach the page as events.
	Message string               `json:"message,omitempty"`
	Modal   *fakediscord.Modal   `json:"modal,omitempty"`
	Choices []fakediscord.Choice `json:"choices,omitempty"`
}

func (s *stage) await(ctx context.Context, interaction *fakediscord.Interaction) (outcome, error) {
	answer, err := interaction.Wait(ctx)
	if answer.Modal != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.modals = append(s.modals[max(0, len(s.modals)+1-modalsKept):], openModal{interaction.User.ID, answer.Modal})
	}
	out := outcome{Modal: answer.Modal, Choices: answer.Choices}
	if answer.Message != nil {
		out.Message = answer.Message.ID
	}
	return out, err
}

type commandRequest struct {
	// Path is the command with its subcommands, without the slash.
	Path string     `json:"path"`
	Args []argument `json:"args"`
}

type argument struct {
	Name string                 `json:"name"`
	Type fakediscord.OptionType `json:"type"`
	// Value is an ID for a user, a channel or a role, and the name of a file.
	Value string `json:"value"`
	Data  []byte `json:"data"`
}

func (s *stage) runCommand(ctx context.Context, c *fakediscord.Client, in commandRequest) (outcome, error) {
	args := make([]fakediscord.Arg, len(in.Args))
	for i, given := range in.Args {
		var err error
		if args[i], err = s.typed(given); err != nil {
			return outcome{}, fmt.Errorf("option %q: %w", given.Name, err)
		}
	}
	return s.await(ctx, c.Command(in.Path, args...))
}

type memberRequest struct {
	Command string `json:"command"`
	// Target is the member's ID.
	Target string `json:"target"`
}

func (s *stage) runOnMember(ctx context.Context, c *fakediscord.Client, in memberRequest) (outcome, error) {
	target, err := s.user(in.Target)
	if err != nil {
		return outcome{}, err
	}
	return s.await(ctx, c.UserCommand(in.Command, target))
}

func (s *stage) typed(a argument) (fakediscord.Arg, error) {
	switch a.Type {
	case fakediscord.StringOption:
		return fakediscord.String(a.Name, a.Value), nil
	case fakediscord.IntegerOption:
		n, err := strconv.Atoi(a.Value)
		return fakediscord.Int(a.Name, n), err
	case fakediscord.BooleanOption:
		on, err := strconv.ParseBool(a.Value)
		return fakediscord.Bool(a.Name, on), err
	case fakediscord.UserOption:
		user, err := s.user(a.Value)
		return fakediscord.UserArg(a.Name, user), err
	case fakediscord.ChannelOption:
		return fakediscord.ChannelArg(a.Name, fakediscord.Channel{ID: a.Value}), nil
	case fakediscord.RoleOption:
		return fakediscord.RoleArg(a.Name, fakediscord.Role{ID: a.Value}), nil
	case fakediscord.AttachmentOption:
		return fakediscord.File(a.Name, a.Value, a.Data), nil
	}
	return fakediscord.Arg{}, fmt.Errorf("the demo has no options of type %d", a.Type)
}

type autocompleteRequest struct {
	Path   string `json:"path"`
	Option string `json:"option"`
	Typed  string `json:"typed"`
}

func (s *stage) autocomplete(ctx context.Context, c *fakediscord.Client, in autocompleteRequest) (outcome, error) {
	return s.await(ctx, c.Autocomplete(in.Path, in.Option, in.Typed))
}

type componentRequest struct {
	Message string `json:"message"`
	// Version is the one on the user's screen, which an edit may have replaced.
	Version  int    `json:"version"`
	CustomID string `json:"custom_id"`
	// Values is nil for a button.
	Values []string `json:"values"`
}

func (s *stage) useComponent(ctx context.Context, c *fakediscord.Client, in componentRequest) (outcome, error) {
	latest, err := s.message(c, in.Message)
	if err != nil {
		return outcome{}, err
	}
	if in.Version < 1 || in.Version > latest.Version {
		return outcome{}, fmt.Errorf("the message has no version %d", in.Version)
	}
	seen := latest.Versions()[in.Version-1]
	if in.Values != nil {
		return s.await(ctx, c.Select(seen, in.CustomID, in.Values...))
	}
	return s.await(ctx, c.Press(seen, in.CustomID))
}

type modalRequest struct {
	CustomID string `json:"custom_id"`
	// Values has the typed texts, and Picks the choices in selects, by each field's custom_id.
	Values map[string]string   `json:"values"`
	Picks  map[string][]string `json:"picks"`
	Files  []argument          `json:"files"`
}

func (s *stage) submitModal(ctx context.Context, c *fakediscord.Client, in modalRequest) (outcome, error) {
	var chosen []fakediscord.Arg
	for id, values := range in.Picks {
		chosen = append(chosen, fakediscord.Picked(id, values...))
	}
	for _, file := range in.Files {
		chosen = append(chosen, fakediscord.File(file.Name, file.Value, file.Data))
	}
	s.mu.Lock()
	modals := s.modals
	s.mu.Unlock()
	for _, modal := range slices.Backward(modals) {
		if modal.user == c.User.ID && modal.CustomID == in.CustomID {
			return s.await(ctx, c.Submit(modal.Modal, in.Values, chosen...))
		}
	}
	return outcome{}, errors.New("that text box is no longer open; press its button again")
}

type crowdSwitch struct {
	On bool `json:"on"`
}

func (s *stage) switchCrowd(_ context.Context, _ *fakediscord.Client, in crowdSwitch) (crowdSwitch, error) {
	s.crowd.switchTo(in.On)
	return in, nil
}
