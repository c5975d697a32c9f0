; The structure of test code. guard.tests.read.Role says what each capture means.

(comment) @comment
[(string) (template_string) (regex)] @string
(call_expression) @call
[(arrow_function body: (_) @_body) (function_expression body: (_) @_body)] @lambda
[(function_declaration name: (_) @_name body: (_) @_body)
 (method_definition name: (_) @_name body: (_) @_body)] @function
(expression_statement (arrow_function)) @uncalled
(class_declaration name: (_) @_name body: (_) @_body) @group
[(variable_declarator name: (_) @_name value: (_) @_value)
 (assignment_expression left: (identifier) @_name right: (_) @_value)] @binding
[(if_statement condition: (_) @_condition consequence: (_) @_body)
 (ternary_expression condition: (_) @_condition consequence: (_) @_body)
 (while_statement condition: (_) @_condition body: (_) @_body)] @branch
(expression_statement (binary_expression left: (_) @_condition "&&" right: (_) @_body)) @branch
[(for_in_statement left: (_) @_name right: (_) @_value body: (_) @_body)
 (for_statement body: (_) @_body)] @loop
(try_statement body: (_) @_body) @try
(catch_clause body: (_) @_body) @handler
[(switch_case) (switch_default)] @block
[(return_statement) (continue_statement) (break_statement)] @exit
(throw_statement) @raise
