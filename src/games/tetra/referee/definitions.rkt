;; A submission's source as data: its definitions, and which of them lead to which.
(module definitions racket/base
  (require racket/list racket/match)

  (provide (struct-out definition)
           parse            ; any -> (or/c definition #f)
           named            ; any (listof definition) -> (or/c definition #f)
           structures       ; list -> (listof (list name constructor fields)), given the top-level forms
           parts            ; any -> list: every list within a form, outermost first
           mentions?        ; any (listof symbol) -> boolean
           leading-to       ; (listof symbol) (listof definition) -> those, and the definitions that lead to them
           making-world     ; any (listof definition) -> (listof symbol): the definitions that a form leads to,
                            ; other than through the clauses of a big-bang
           big-bang?        ; any -> boolean, of a form
           matches?         ; regexp any -> boolean: whether it is such a name
           up-to)           ; natural list -> list

  ;; `parameters` are those that must be given, or #f for a constant.
  (struct definition (name parameters body))

  ;; One with a default is a list, and a keyword comes after the others.
  (define (required parameters)
    (if (and (pair? parameters) (symbol? (car parameters))) (cons (car parameters) (required (cdr parameters))) '()))

  (define (parse form)
    (match form
      [(list 'define (cons (? symbol? name) parameters) body ..1) (definition name (required parameters) body)]
      [(list 'define (? symbol? name) (list (or 'lambda 'λ) parameters body ..1))
       (definition name (required parameters) body)]
      [(list 'define (? symbol? name) value) (definition name #f (list value))]
      [(list 'define/contract head _ body ..1) (parse (list* 'define head body))]
      [_ #f]))

  (define (named name definitions)
    (findf (λ (d) (eq? (definition-name d) name)) definitions))

  (define (structures forms)
    (filter-map
     (match-lambda
       [(list (and kind (or 'define-struct 'struct)) (? symbol? name) (list fields ...) _ ...)
        (list name
              (if (eq? kind 'struct) name (string->symbol (format "make-~a" name)))
              (for/list ([field fields]) (if (pair? field) (car field) field)))]
       [_ #f])
     forms))

  (define (parts form)
    (if (and (pair? form) (list? form) (not (eq? (car form) 'quote))) (cons form (append-map parts form)) '()))

  (define (mentions? form names)
    (if (pair? form) (or (mentions? (car form) names) (mentions? (cdr form) names)) (and (memq form names) #t)))

  (define (leading-to names definitions)
    (define more
      (for/list ([d definitions] #:unless (memq (definition-name d) names) #:when (mentions? (definition-body d) names))
        (definition-name d)))
    (if (null? more) names (leading-to (append names more) definitions)))

  (define (making-world form definitions)
    (let visit ([form form] [found '()])
      (cond
        [(big-bang? form) (visit (cadr form) found)]
        [(pair? form) (visit (cdr form) (visit (car form) found))]
        [(and (symbol? form) (not (memq form found)) (named form definitions))
         => (λ (d) (visit (definition-body d) (cons form found)))]
        [else found])))

  (define (big-bang? form)
    (and (list? form) (> (length form) 1) (matches? #rx"(^|:)big-bang$" (car form))))

  (define (matches? pattern name) (and (symbol? name) (regexp-match? pattern (symbol->string name))))
  (define (up-to n items) (take items (min n (length items)))))
