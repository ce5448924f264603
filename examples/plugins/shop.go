package main

import (
	"context"
	"fmt"
	"time"

	"github.com/cjs/cjs/bind"
)

// shop is the module that plugins import. It is plain Go, and app/shop.d.ts is written from it.
var shop = map[string]any{
	"customerOf": bind.Async(customerOf),
	"bill":       bill,
}

// An Order is what a plugin is given.
type Order struct {
	Email  string    `json:"email"`
	Placed time.Time `json:"placed"`
	Items  []Item    `json:"items"`
}

// An Item is one line of an Order.
type Item struct {
	Name  string `json:"name"`
	Cents int    `json:"cents"`
}

// A Customer is who placed an Order.
type Customer struct {
	Name  string    `json:"name"`
	Since time.Time `json:"since"`
}

// A Bill is what a plugin answers.
type Bill struct {
	Cents int    `json:"cents"`
	Note  string `json:"note,omitempty"`
}

// customerOf stands for a query to a database.
func customerOf(_ context.Context, order Order) (Customer, error) {
	if order.Email != "ada@example.com" {
		return Customer{}, fmt.Errorf("no customer has the address %s", order.Email)
	}
	return Customer{Name: "Ada", Since: time.Date(2019, time.March, 1, 0, 0, 0, 0, time.UTC)}, nil
}

func bill(order Order, percentOff int) (Bill, error) {
	if percentOff < 0 || percentOff > 100 {
		return Bill{}, fmt.Errorf("cannot take %d%% off", percentOff)
	}
	total := 0
	for _, item := range order.Items {
		total += item.Cents
	}
	return Bill{Cents: total * (100 - percentOff) / 100}, nil
}
