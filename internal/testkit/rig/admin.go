package rig

import (
	"fmt"
	"slices"
	"strings"

	"tilebot/internal/discord"
	"tilebot/internal/language"
)

// SetRole has the admin give a role to an option of the setup.
func (s *Server) SetRole(option string, role discord.Role) discord.Message {
	return s.Do(RoleOption(option, role)).Message
}

// Results returns the rows of the admin's file, without its header.
func (s *Server) Results(options ...string) []string {
	s.T.Helper()
	file := s.Attached(s.Want(ToPlayer, Command(Admin, "wordle-admin results", options...)).Message, "results")
	rows, headed := strings.CutPrefix(file, "\ufeffmember,date,word,guesses,solved,hint used\r\n")
	if !headed {
		s.T.Fatalf("the file starts with %.60q", file)
	}
	return strings.Split(strings.TrimSuffix(rows, "\r\n"), "\r\n")
}

// WantResults checks the rows of a results file.
func (s *Server) WantResults(got []string, want ...string) {
	s.T.Helper()
	if !slices.Equal(got, want) {
		s.T.Fatalf("the results are %q, want %q", got, want)
	}
}

// Speak has the admin change the server's language.
func (s *Server) Speak(code language.Code) discord.Message {
	s.T.Helper()
	return s.Say(Admin, "wordle-admin setup", fmt.Sprintf("language=%q", code))
}

// RoleOption returns the admin's setup command with a role in an option.
func RoleOption(option string, role discord.Role) *discord.Interaction {
	in := Command(Admin, "wordle-admin setup", fmt.Sprintf(`%s="%d"`, option, role.ID))
	in.Data.Resolved.Roles = map[discord.ID]discord.Role{role.ID: role}
	return in
}
