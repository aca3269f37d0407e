#lang racket/base
;; A loaded submission, as a game's module sees it.

(require lang/prim racket/list "attempts.rkt" "blame.rkt" "records.rkt" "variables.rkt")

(provide student
         student-eval      ; student datum -> any: evaluates inside the module, so names need no export
         student-function  ; student symbol natural -> (or/c procedure #f): #f unless it takes that many
         student-names     ; student -> (listof symbol): its `define`s, in order
         student-forms     ; student -> list: its source, with pictures as opaque values
         student-text      ; student -> string: its source, with its comments
         student-redraw!   ; (listof symbol) -> void: works out these random constants again, as a new run would
         student-replace!  ; student symbol any -> (-> void): its own code calls this instead, until the result is called
         student-reset!    ; -> void: its variables and their data are again as they were once it had loaded
         student-is-pure?  ; -> boolean: whether its functions depend only on their arguments and on chance
         chance
         used-placeholder?
         take-worlds!
         (struct-out recorded))

(struct student (namespace forms text))

;; A game is started by the same expression a thousand times, so each is compiled once.
(define compiled (make-weak-hasheq))

(define (student-eval student datum)
  (parameterize ([current-namespace (student-namespace student)])
    (students (as-student (λ () (eval (hash-ref! compiled datum (λ () (compile datum)))))))))

(define (student-function student name arity)
  (parameterize ([current-namespace (student-namespace student)])
    (define id (namespace-symbol->identifier name))
    ;; Beginning Student lets a function's name stand only at the head of a call.
    (define value
      (and (identifier-binding id)
           (with-handlers ([exn:fail? (λ (_) #f)]) (eval-syntax #`(first-order->higher-order #,id)))))
    (and (procedure? value) (procedure-arity-includes? value arity) (students value))))

;; Nothing changes if the name is not one of its variables.
(define (student-replace! student name value)
  (parameterize ([current-namespace (student-namespace student)])
    (with-handlers ([exn:fail? (λ (_) void)])
      (syntax-case (expand-syntax #`(first-order->higher-order #,(namespace-symbol->identifier name))) ()
        [(_ id) (replace! #'id value)]
        [id (replace! #'id value)]))))

(define (student-names student)
  (define (head target) (if (pair? target) (head (car target)) target))
  (append*
   (for/list ([form (student-forms student)] #:when (and (list? form) (> (length form) 2)))
     (case (car form)
       [(define define/contract define/match) (list (head (cadr form)))]
       [(define-values) (cadr form)]
       [else '()]))))
