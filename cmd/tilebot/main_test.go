package main

import (
	"testing"

	"tilebot/internal/bottest"
)

func TestMain(m *testing.M) { bottest.Main(m) }
