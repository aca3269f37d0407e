#lang racket/base
;; The branches of a file that a test could reach, and which of them were reached.
;;
;; Branches are found in the source, so the ones that a macro adds for its own ends are never counted.

(require racket/list "probes.rkt")

(provide branches) ; path (listof syntax) boolean -> (listof jsexpr), given its top-level forms and if it is for teaching

(struct definition (name form calls names))

;; Calling one of these opens a window, or waits for someone to type.
(define INTERACTIVE
  #px"(^|:)(big-bang|animate|run-simulation|run-movie|universe|launch-many-worlds|read|read-line|read-char)$")
(define DOTS #px"^[.]{2,6}$")
(define TEMPLATE-NAME #px"(?i:(^|[-_])(templ|template|tmpl)($|[-_])|^fu?n-for-)")
;; What lies inside these is not the student's own code to run.
(define NO-CODE '(quote define-struct struct define-syntax define-syntax-rule))

(define (head-of form)
  (syntax-case form () [(head . _) (identifier? #'head) (syntax-e #'head)] [_ #f]))

(define (is-define? form)
  (memq (head-of form) '(define define/contract define/match)))

(define (matches? pattern name)
  (and (symbol? name) (regexp-match? pattern (symbol->string name))))

(define (descendants form)
  (if (memq (head-of form) NO-CODE) '() (cons form (append-map descendants (or (syntax->list form) '())))))

(define (parse form)
  (define (name-of target) (syntax-case target () [(inner . _) (name-of #'inner)] [_ (syntax-e target)]))
  (syntax-case form ()
    [(_ target . body)
     (and (is-define? form) (syntax->list #'body))
     (let ([inside (append-map descendants (syntax->list #'body))])
       (definition (name-of #'target) form (filter-map head-of inside) (map syntax-e (filter identifier? inside))))]
    [_ #f]))

(define (branches path forms is-teaching?)
  (define places (probed-places path))
  (define all (filter-map parse forms))
  (append-map (λ (one) (branches-of one places)) (remq* (append (starters all) (templates all is-teaching?)) all)))

;; `main`, the functions that start a game or read input, and those that use them.
(define (starters all)
  (define own (map definition-name all))
  (define (is-starter? one)
    (or (eq? (definition-name one) 'main)
        (ormap (λ (name) (and (matches? INTERACTIVE name) (not (memq name own)))) (definition-calls one))))
  (let grow ([found (filter is-starter? all)])
    (define users (filter (λ (one) (ormap (λ (other) (uses? one other)) found)) (remq* found all)))
    (if (null? users) found (grow (append users found)))))

(define (uses? one other)
  (memq (definition-name other) (definition-names one)))

;; A function with dots that the program uses is unfinished, and no template. In full Racket, patterns have dots too.
(define (templates all is-teaching?)
  (define (looks-like-one? one)
    (or (matches? TEMPLATE-NAME (definition-name one))
        (ormap (λ (name) (matches? DOTS name)) (if is-teaching? (definition-names one) (definition-calls one)))))
  (define-values (likely others) (partition looks-like-one? all))
  (filter-not (λ (one) (ormap (λ (other) (uses? other one)) others)) likely))

(define (is-function? form)
  (define target (syntax-case form () [(_ target . _) #'target] [_ #f]))
  (or (memq (head-of form) '(lambda λ case-lambda match-lambda)) (and target (is-define? form) (pair? (syntax-e target)))))

;; syntax -> (listof (listof syntax)): the runs of its parts that are worked out only sometimes
(define (choices form)
  (define parts (or (syntax->list form) '()))
  (define (after count) (if (> (length parts) count) (drop parts count) '()))
  (define (answers clauses)
    (for/list ([clause (filter-map syntax->list clauses)] #:when (pair? clause)) (cdr clause)))
  (filter pair?
          (case (head-of form)
            [(if and or) (map list (after 2))]
            [(cond case-lambda match-lambda) (answers (after 1))]
            [(case match match* define/match) (answers (after 2))]
            [(when unless for for* for/list for*/list) (list (after 2))]
            [else (if (is-function? form) (list (after 2)) '())])))

(define (branches-of one places)
  ;; Whether each expression in these forms was run. One that left no trace in the expansion has no entry.
  (define (traces forms)
    (define end (last forms))
    (for/list ([place (if (and (syntax-position (car forms)) (syntax-position end) (syntax-span end))
                          (in-range (syntax-position (car forms)) (+ (syntax-position end) (syntax-span end)))
                          '())]
               #:when (hash-has-key? places place))
      (hash-ref places place)))
  (define whole (definition-form one))
  (let walk ([form whole] [in-function? #f] [in-unreached? #f])
    (define is-inside? (or in-function? (is-function? form)))
    (define runs (if is-inside? (choices form) '()))
    (define unreached (filter (λ (run) (let ([all (traces run)]) (and (pair? all) (not (ormap values all))))) runs))
    (define own
      (for/list ([run runs] #:when (pair? (traces run)))
        (define is-whole? (and (not in-function?) (= (length runs) 1) (or (eq? form whole) (is-value? form whole))))
        (hasheq 'function (format "~a" (definition-name one))
                'function_line (syntax-line whole)
                'line (syntax-line (if is-whole? whole (car run)))
                'reach (cond [(not (memq run unreached)) "reached"]
                             [in-unreached? "inside-unreached"]
                             [is-whole? "never-called"]
                             [else "unreached"]))))
    (define (inner part)
      (walk part is-inside? (or in-unreached? (ormap (λ (run) (lies-in? part run)) unreached))))
    (if (memq (head-of form) NO-CODE) '() (append own (append-map inner (or (syntax->list form) '()))))))

(define (is-value? form whole)
  (eq? form (last (syntax->list whole))))

;; A clause counts as lying in its own answer.
(define (lies-in? part run)
  (or (memq part run) (memq (car run) (or (syntax->list part) '()))))
