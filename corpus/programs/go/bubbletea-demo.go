// Picks an imaginary hiking trail from Bubble Tea's standard list.
package main

import (
	"fmt"
	"os"

	"github.com/charmbracelet/bubbles/list"
	tea "github.com/charmbracelet/bubbletea"
)

type trail struct{ name, note string }

func (t trail) Title() string       { return t.name }
func (t trail) Description() string { return t.note }
func (t trail) FilterValue() string { return t.name }

type model struct {
	trails list.Model
	chosen string
}

func (m *model) Init() tea.Cmd { return nil }

func (m *model) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	if key, isKey := message.(tea.KeyMsg); isKey && key.String() == "enter" {
		m.chosen = m.trails.SelectedItem().(trail).name
		return m, tea.Quit
	}
	var command tea.Cmd
	m.trails, command = m.trails.Update(message)
	return m, command
}

func (m *model) View() string { return m.trails.View() }

func main() {
	trails := []list.Item{
		trail{"Alder Loop", "Flat and shaded"},
		trail{"Beacon Hill", "Steep at the end"},
		trail{"Cairn Ridge", "Windy"},
		trail{"Dipper Falls", "Wet underfoot"},
		trail{"Eagle Crag", "Windy"},
		trail{"Fern Hollow", "Good for children"},
		trail{"Gorse Moor", "No shelter"},
		trail{"Heron Marsh", "Boardwalk all the way"},
		trail{"Ivy Gorge", "Closed in winter"},
	}
	state := &model{trails: list.New(trails, list.NewDefaultDelegate(), 70, 20)}
	state.trails.Title = "Which trail?"
	if err := tea.NewProgram(state, tea.WithAltScreen()).Start(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Printf("Trail: %s.\n", state.chosen)
}
