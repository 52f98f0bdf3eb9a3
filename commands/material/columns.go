package material

import (
	"fmt"
	"slices"
	"strconv"

	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/view"
	"tilebot/internal/wordfile"
)

// columnMenu is one of a preview's selects, whose values are layouts.
type columnMenu struct {
	Draft  ids.Action
	Number int
}

// columnUse is something that a column can be taken for.
type columnUse struct {
	name string
	in   func(*wordfile.Layout) *wordfile.Column
	// optional says that a file need not have such a column.
	optional bool
}

func wordColumn(l *wordfile.Layout) *wordfile.Column { return &l.Word }

func dateColumn(l *wordfile.Layout) *wordfile.Column { return &l.Date }

func meaningColumn(l *wordfile.Layout) *wordfile.Column { return &l.Meaning }

func hintColumn(l *wordfile.Layout) *wordfile.Column { return &l.Hint }

// columnForm shows a reading, with a menu to correct each of its uses.
type columnForm struct {
	view.View
	upload
	uses  []columnUse
	route route.With[columnMenu]
}

func wordColumns(v view.View, read upload) columnForm {
	return columnForm{v, read, []columnUse{
		{v.Say("columns.word"), wordColumn, false}, {v.Say("columns.date"), dateColumn, true},
		{v.Say("columns.meaning"), meaningColumn, true}, {v.Say("columns.hint"), hintColumn, true},
	}, toImportLayout}
}

func deckColumns(v view.View, read upload) columnForm {
	return columnForm{
		v, read,
		[]columnUse{{v.Say("columns.front"), wordColumn, false}, {v.Say("columns.back"), meaningColumn, false}},
		toDeckLayout,
	}
}

// summary has a line for each column: what it is taken for, and its first cells.
func (f columnForm) summary() string {
	const room = 1000
	head := f.firstRows()
	var columns []string
	for i := range f.Table.Columns() {
		cells := view.Each(head, func(row []string) string {
			return view.Isolated(view.Escape(discord.Cut(row[i], 24)))
		})
		columns = append(columns, view.Sentences(
			f.Say("columns.line", "Place", strconv.Itoa(i+1), "Use", f.useOf(wordfile.Column(i+1))),
			view.Dotted(cells...),
		))
	}
	return f.FitLines(columns, room)
}

// firstRows returns a few rows of data, or the header if it has none below it.
func (f columnForm) firstRows() [][]string {
	const rows = 3
	if head := f.Table.Head(rows + 1); f.Layout.Header && len(head) > 1 {
		return head[1:]
	}
	return f.Table.Head(rows)
}

func (f columnForm) useOf(column wordfile.Column) string {
	if i := slices.IndexFunc(f.uses, func(use columnUse) bool { return *use.in(&f.Layout) == column }); i >= 0 {
		return f.uses[i].name
	}
	if f.Layout.Word == wordfile.Rest {
		return f.uses[0].name
	}
	return f.Say("columns.nothing")
}

// menus returns a row for each use. An option's value is the whole layout that it leads to.
func (f columnForm) menus() (rows [][]discord.Component) {
	for i, use := range f.uses {
		if i > 0 && f.Table.Columns() < 2 {
			break
		}
		menu := discord.Component{
			Type: discord.Select, CustomID: f.route.ID(columnMenu{f.Draft, i}),
			Placeholder: f.choice(use, *use.in(&f.Layout)),
		}
		for _, column := range f.columnsFor(use) {
			menu.Options = append(menu.Options, layoutOption(f.option(use, column), f.with(use, column)))
		}
		if i == 0 { // A message has no room for a fifth menu.
			menu.Options = append(menu.Options, f.headerOption())
		}
		rows = append(rows, view.Row(menu))
	}
	return rows
}

func (f columnForm) columnsFor(use columnUse) (columns []wordfile.Column) {
	for i := range f.Table.Columns() {
		columns = append(columns, wordfile.Column(i+1))
	}
	switch {
	case use.optional:
		return append(columns, 0)
	case f.route == toImportLayout && len(columns) > 1:
		return append(columns, wordfile.Rest)
	}
	return columns
}

func (f columnForm) choice(use columnUse, column wordfile.Column) string {
	switch {
	case column == wordfile.Rest:
		return f.Say("columns.every", "Use", use.name)
	case column == 0 || int(column) > f.Table.Columns():
		return f.Say("columns.none", "Use", use.name)
	}
	return view.Dotted(f.Say("columns.column", "Use", use.name, "Place", strconv.Itoa(int(column))), f.sample(column))
}

func (f columnForm) sample(column wordfile.Column) string {
	return discord.Cut(f.firstRows()[0][column-1], 20)
}

// option is a choice in a menu. Those of a wide table may be cut short, so they start with what tells them apart.
func (f columnForm) option(use columnUse, column wordfile.Column) string {
	const wide = 8
	if f.Table.Columns() >= wide && column != 0 && column != wordfile.Rest {
		return view.Dotted(strconv.Itoa(int(column)), f.sample(column))
	}
	return f.choice(use, column)
}

// with gives a column to a use. Another use that had it gets the column which that sets free.
func (f columnForm) with(use columnUse, column wordfile.Column) wordfile.Layout {
	layout := f.Layout
	if column == wordfile.Rest {
		return wordfile.Layout{Word: wordfile.Rest, Date: layout.Date, Header: layout.Header}
	}
	freed := *use.in(&layout)
	if freed == wordfile.Rest {
		freed = 0
	}
	for _, other := range f.uses {
		if taken := other.in(&layout); column != 0 && *taken == column {
			*taken = freed
		}
	}
	*use.in(&layout) = column
	return layout
}

func (f columnForm) headerOption() discord.SelectOption {
	layout := f.Layout
	if layout.Header = !layout.Header; layout.Header {
		return layoutOption(f.Say("columns.header"), layout)
	}
	return layoutOption(f.Say("columns.no_header"), layout)
}

func layoutOption(label string, layout wordfile.Layout) discord.SelectOption {
	return discord.SelectOption{Label: label, Value: fmt.Sprint(codeOf(layout))}
}

// panel puts the menus between a preview and its buttons.
func (f columnForm) panel(
	notice string, embed discord.Embed, buttons []discord.Component, files []discord.File,
) discord.Message {
	message := view.Panel(notice, embed, append(f.menus(), buttons)...)
	message.Files = files
	return message
}
