package calendar

import (
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
)

// nameFiles has a table for each language. A line has a kind, names between bars, and zones between spaces:
//
//	name    The names mean the first zone, and fit the others as well.
//	region  The names are of the country that has the zones. The first is the usual one.
//	short   The names are abbreviations, which mean other zones in other lands.
//
//go:embed names/*.tsv
var nameFiles embed.FS

// english is the language of zoneTable, and is always searched.
const english = "en"

// naming is what one language calls a zone. All but country is in searchable form.
type naming struct {
	country string
	// names holds those that mean the zone, and those of its country, end to end.
	names string
	// words holds each word of all that the zone is called.
	words string
	// shorts holds abbreviations.
	shorts string
}

// nameTable has one language's naming of each zone.
type nameTable map[string]naming

// nameTables has the table of each language's code. Each is read on first use.
type nameTables map[string]func() nameTable

var cldrNames = tablesIn(nameFiles)

func tablesIn(files fs.FS) nameTables {
	tables := nameTables{}
	// The files are compiled in, so neither listing nor reading them can fail.
	paths, _ := fs.Glob(files, "names/*.tsv")
	for _, file := range paths {
		tables[strings.TrimSuffix(path.Base(file), ".tsv")] = sync.OnceValue(func() nameTable {
			text, _ := fs.ReadFile(files, file)
			return readNames(string(text))
		})
	}
	return tables
}

// lexicon is the names that one search goes by.
type lexicon struct {
	// tables starts with English.
	tables []nameTable
	// countries is nil if they are to be named in English.
	countries nameTable
}

// lexicon passes over the languages that have no table.
func (t nameTables) lexicon(languages []string) lexicon {
	l := lexicon{tables: []nameTable{t[english]()}}
	known := slices.DeleteFunc(slices.Clone(languages), func(code string) bool { return t[code] == nil })
	for i, code := range known {
		if code != english && slices.Index(known, code) == i {
			l.tables = append(l.tables, t[code]())
		}
	}
	if len(known) > 0 && known[0] != english {
		l.countries = l.tables[1]
	}
	return l
}

func readNames(text string) nameTable {
	table := nameTable{}
	for _, row := range rows(text) {
		kind, names, words := row[0], strings.Split(row[1], "|"), searchable(row[1])
		for i, zone := range strings.Fields(row[2]) {
			n := table[zone]
			if kind == "short" {
				n.shorts += words
			} else {
				n.addWords(words)
			}
			if kind == "region" {
				n.country = names[0]
			}
			if kind == "region" || kind == "name" && i == 0 {
				for _, name := range names {
					n.names += "|" + essence(searchable(name)) + "|"
				}
			}
			table[zone] = n
		}
	}
	return table
}

func (n *naming) addWords(words string) {
	for word := range strings.FieldsSeq(words) {
		if !strings.Contains(n.words, " "+word+" ") {
			n.words += " " + word + " "
		}
	}
}
