package bind

import "reflect"

// livePlan returns the plan for a type that is not copied, such as a function, and nil for any other.
func livePlan(reflect.Type) *plan { return nil }
