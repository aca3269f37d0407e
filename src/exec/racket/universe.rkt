#lang racket/base
;; Stands in for `2htdp/universe`, which needs a display. `big-bang` records its world and
;; handlers, and returns the world.

(require (for-syntax racket/base)
         (only-in 2htdp/image image?)
         htdp/error
         lang/prim
         "blame.rkt"
         "records.rkt")

(provide big-bang universe pad-handler launch-many-worlds launch-many-worlds/proc
         LOCALHOST iworld1 iworld2 iworld3)
(provide-primitives stop-with make-package package? sexp? run-movie
                    key-event? key=? mouse-event? mouse=? pad-event? pad=?
                    iworld? iworld=? iworld-name make-bundle bundle? make-mail mail?)
(provide-higher-order-primitive animate (draw))
(provide-higher-order-primitive run-simulation (draw))

(define-syntax-rule (define-clauses name ...)
  (begin (provide name ...)
         (define-syntax (name form) (raise-syntax-error #f "used out of context" form)) ...))

(define-clauses to-draw on-draw on-tick on-key on-release on-pad on-mouse on-receive stop-when
  check-with state record? name register port close-on-stop display-mode
  on-new on-msg on-disconnect to-string)

;; Clauses become a list of lists, each a name and its values.
(define-syntax (clauses form)
  (syntax-case form ()
    [(_ clause ...)
     #`(list #,@(for/list ([clause (syntax->list #'(clause ...))])
                  (syntax-case clause ()
                    [(head part ...)
                     (identifier? #'head)
                     (let ([binding (identifier-binding #'head)])
                       ;; The binding knows its name even under `prefix-in`.
                       #`(list '#,(if (pair? binding) (cadr binding) #'head) (first-order->higher-order part) ...))]
                    [_ (raise-syntax-error 'big-bang "expected a clause, but found something else" clause)])))]))

(define-syntax-rule (big-bang world clause ...)
  (start world (clauses clause ...)))

(define-syntax-rule (universe initial clause ...)
  (begin0 initial (clauses clause ...)))

(struct stopped (world) #:transparent)
(struct package (world message) #:transparent #:constructor-name make-package)
(define (stop-with world) (stopped world))

(define (start initial clauses)
  (define (part names index)
    (for/first ([clause clauses] #:when (and (memq (car clause) names) (< index (length (cdr clause)))))
      (list-ref (cdr clause) index)))
  (define (handler names index arity wrap)
    (define given (part names index))
    (when given
      (check-proc (car names) given arity "first" (format "~a argument~a" arity (if (= arity 1) "" "s"))))
    (and given (students (procedure-reduce-arity (wrap given) arity))))
  (define drawing '(to-draw on-draw))
  (define all
    (hasheq 'to-draw (handler drawing 0 1 drawer)
            'on-tick (handler '(on-tick) 0 1 changer)
            'on-key (or (handler '(on-key) 0 2 changer) (handler '(on-pad) 0 2 (compose changer pad-only)))
            'on-release (handler '(on-release) 0 2 changer)
            'on-mouse (handler '(on-mouse) 0 4 changer)
            'stop-when (or (handler '(stop-when) 0 1 ender) stopped?)
            'last-picture (handler '(stop-when) 1 1 drawer)
            'given-draw (part drawing 0)
            'size (and (part drawing 2) (list (part drawing 1) (part drawing 2)))))
  (define world (unpacked initial))
  (record-world! (recorded world (for/hasheq ([(name value) all] #:when value) (values name value))))
  world)

(define (unpacked world)
  (if (package? world) (package-world world) world))

;; A world that `stop-with` ended stays wrapped, and these three see through the wrapping.
(define ((changer change) world . event)
  (if (stopped? world) world (unpacked (apply change world event))))

(define ((ender over?) world)
  (or (stopped? world) (over? world)))

(define ((drawer draw) world)
  (define scene (draw (if (stopped? world) (stopped-world world) world)))
  (unless (image? scene)
    (error 'to-draw "is expected to return a scene, but it returned ~e" scene))
  scene)

(define (animate draw)
  (big-bang 0 (to-draw draw) (on-tick add1)))
(define run-simulation animate)
(define (run-movie rate images) '())

(define-syntax-rule (launch-many-worlds world ...)
  (values world ...))
(define (launch-many-worlds/proc . thunks)
  (apply values (map (λ (thunk) (thunk)) thunks)))

;; Events

(define NAMED-KEYS
  (pregexp (string-append "^(left|right|up|down|start|cancel|clear|r?shift|r?control|menu|pause|capital|prior|next"
                          "|end|home|escape|select|print|execute|snapshot|insert|help|numpad(\\d|-enter)|multiply"
                          "|add|separator|subtract|decimal|divide|f([1-9]|1\\d|2[0-4])|numlock|scroll"
                          "|wheel-(up|down|left|right))$")))

(define (key-event? key)
  (and (string? key) (or (= (string-length key) 1) (regexp-match? NAMED-KEYS key))))

(define (mouse-event? event)
  (and (member event '("button-down" "button-up" "drag" "move" "enter" "leave")) #t))

(define ((comparing who event? kind) one other)
  (check-arg who (event? one) kind "first" one)
  (check-arg who (event? other) kind "second" other)
  (string=? one other))

(define key=? (comparing 'key=? key-event? 'KEY-EVTS))
(define mouse=? (comparing 'mouse=? mouse-event? 'MouseEvent))

(define PAD
  '(("up" . up) ("w" . up) ("down" . down) ("s" . down) ("left" . left) ("a" . left)
    ("right" . right) ("d" . right) (" " . space) ("shift" . shift) ("rshift" . shift)))

(define (pad-event? key) (and (assoc key PAD) #t))
(define (pad=? one other) (and (pad-event? one) (equal? one other)))

(define ((pad-only change) world key)
  (if (pad-event? key) (change world key) world))

(define-syntax-rule (pad-handler (button change) ...)
  (by-button (list (cons 'button (first-order->higher-order change)) ...)))

(define ((by-button changes) world key)
  (define change (and (pad-event? key) (assq (cdr (assoc key PAD)) changes)))
  (if change ((cdr change) world) world))

;; Worlds that talk to each other. Nothing is ever sent.

(define LOCALHOST "127.0.0.1")
(struct iworld (name))
(struct bundle (state mails dropped) #:transparent #:constructor-name make-bundle)
(struct mail (to content) #:transparent #:constructor-name make-mail)
(define iworld=? eq?)
(define-values (iworld1 iworld2 iworld3) (values (iworld "iworld1") (iworld "iworld2") (iworld "iworld3")))

(define (sexp? value)
  (or (string? value) (bytes? value) (symbol? value) (number? value) (boolean? value) (char? value)
      (and (list? value) (andmap sexp? value))
      (and (prefab-struct-key value) #t)))
