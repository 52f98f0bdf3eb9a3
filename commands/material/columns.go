package material

import (
	"slices"
	"strconv"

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

// columnsIn returns the columns that a layout names.
func columnsIn(layout *wordfile.Layout) []*wordfile.Column {
	return []*wordfile.Column{&layout.Word, &layout.Date, &layout.Meaning, &layout.Hint}
}

// layoutCode is how a control names a file's layout. No layout's is zero.
type layoutCode uint64

// columnBits holds any column, and [wordfile.Rest].
const columnBits = 5

func codeOf(layout wordfile.Layout) layoutCode {
	code := layoutCode(2)
	if layout.Header {
		code++
	}
	for _, column := range columnsIn(&layout) {
		code = code<<columnBits | layoutCode(*column)
	}
	return code
}

func (code layoutCode) layout() (layout wordfile.Layout) {
	for _, column := range slices.Backward(columnsIn(&layout)) {
		*column, code = wordfile.Column(code%(1<<columnBits)), code>>columnBits
	}
	layout.Header = code&1 != 0
	return layout
}

// columnUse is something that a column can be taken for.
type columnUse struct {
	name   string
	column *wordfile.Column
}

// uses returns those of the upload's kind of file, with their columns in layout.
func (u upload) uses(layout *wordfile.Layout) []columnUse {
	if u.deck != "" {
		return []columnUse{{u.Say("columns.front"), &layout.Word}, {u.Say("columns.back"), &layout.Meaning}}
	}
	return []columnUse{
		{u.Say("columns.word"), &layout.Word}, {u.Say("columns.date"), &layout.Date},
		{u.Say("columns.meaning"), &layout.Meaning}, {u.Say("columns.hint"), &layout.Hint},
	}
}

// summary has a line for each column: what it is taken for, and its first cells.
func (u upload) summary() string {
	const room = 1000
	head := u.firstRows()
	var columns []string
	for i := range u.table.Columns() {
		cells := view.Each(head, func(row []string) string {
			return view.Isolated(view.Escape(discord.Cut(row[i], 24)))
		})
		columns = append(columns, view.Sentences(
			u.Say("columns.line", "Place", strconv.Itoa(i+1), "Use", u.useOf(wordfile.Column(i+1))),
			view.Dotted(cells...),
		))
	}
	return u.FitLines(columns, room)
}

// firstRows returns a few rows of data, or the header if it has none below it.
func (u upload) firstRows() [][]string {
	const rows = 3
	if head := u.table.Head(rows + 1); u.layout.Header && len(head) > 1 {
		return head[1:]
	}
	return u.table.Head(rows)
}

func (u upload) useOf(column wordfile.Column) string {
	for _, use := range u.uses(&u.layout) {
		if *use.column == column {
			return use.name
		}
	}
	if u.layout.Word == wordfile.Rest {
		return u.Say("columns.word")
	}
	return u.Say("columns.nothing")
}

// menus returns a row for each use. An option's value is the whole layout that it leads to.
func (u upload) menus() (rows [][]discord.Component) {
	const wide = 8
	width := u.table.Columns()
	for i, use := range u.uses(&u.layout) {
		if i > 0 && width < 2 {
			break
		}
		menu := discord.Component{
			Type: discord.Select, CustomID: toImportLayout.ID(columnMenu{u.draft, i}),
			Placeholder: u.choice(use.name, *use.column),
		}
		offer := func(label string, layout wordfile.Layout) {
			menu.Options = append(menu.Options, option(label, codeOf(layout)))
		}
		for column := wordfile.Column(1); int(column) <= width; column++ {
			label := u.choice(use.name, column)
			if width >= wide { // These may be cut short, so they start with what tells them apart.
				label = view.Dotted(strconv.Itoa(int(column)), u.sample(column))
			}
			offer(label, u.with(i, column))
		}
		switch {
		case u.deck != "":
			menu.CustomID = toDeckLayout.ID(columnMenu{u.draft, i})
		case i > 0: // A word need not have a date or a note.
			offer(u.choice(use.name, 0), u.with(i, 0))
		case width > 1:
			every := wordfile.Layout{Word: wordfile.Rest, Date: u.layout.Date, Header: u.layout.Header}
			offer(u.choice(use.name, wordfile.Rest), every)
		}
		if i == 0 { // A message has no room for a fifth menu.
			offer(u.headerSwitch())
		}
		rows = append(rows, view.Row(menu))
	}
	return rows
}

func (u upload) choice(use string, column wordfile.Column) string {
	switch {
	case column == wordfile.Rest:
		return u.Say("columns.every", "Use", use)
	case column == 0 || int(column) > u.table.Columns():
		return u.Say("columns.none", "Use", use)
	}
	return view.Dotted(u.Say("columns.column", "Use", use, "Place", strconv.Itoa(int(column))), u.sample(column))
}

func (u upload) sample(column wordfile.Column) string {
	return discord.Cut(u.firstRows()[0][column-1], 20)
}

// with gives a column to the use of a menu. Another use that had it gets the column which that sets free.
func (u upload) with(menu int, column wordfile.Column) wordfile.Layout {
	layout := u.layout
	uses := u.uses(&layout)
	freed := *uses[menu].column
	if freed == wordfile.Rest {
		freed = 0
	}
	for _, other := range uses {
		if column != 0 && *other.column == column {
			*other.column = freed
		}
	}
	*uses[menu].column = column
	return layout
}

func (u upload) headerSwitch() (label string, layout wordfile.Layout) {
	layout = u.layout
	if layout.Header = !layout.Header; layout.Header {
		return u.Say("columns.header"), layout
	}
	return u.Say("columns.no_header"), layout
}
