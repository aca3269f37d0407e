#lang racket/base
;; Reading and making a student's blocks and launches, whatever their data definitions.
;;
;; A value is seen as its leaves: the atoms in its structures, lists and vectors, in order.
;; Which leaf holds what is learnt from samples that the student's own functions make.

(require racket/list (only-in 2htdp/image image?) "student.rkt")

(provide attempt         ; any (-> any) -> any
         parts           ; any -> (or/c list #f): the fields of a structure, pair or vector
         posn            ; student real real -> any
         constructor     ; student symbol natural -> (or/c procedure #f)
         layouts         ; student (listof string) -> (listof layout), likeliest first
         read-block      ; layout any -> (or/c (list x y colour) #f)
         make-block      ; layout real real string -> any
         learn-duck      ; student -> (or/c duck-layout #f)
         read-launch     ; (or/c duck-layout #f) any -> (or/c (listof real) #f): 0, 2 or 4 numbers
         make-duck)      ; duck-layout (list x y dx dy) -> any

(define attempts (make-hash))

;; Runs the thunk the first time that it is given this key. If the thunk fails, even by
;; being stopped at a limit, the result is #f from then on.
(define (attempt key thunk)
  (unless (hash-has-key? attempts key)
    (hash-set! attempts key #f)
    (hash-set! attempts key (with-handlers ([exn:fail? (λ (_) #f)]) (thunk))))
  (hash-ref attempts key))

(define (maker structure)
  (define-values (type skipped?) (struct-info structure))
  (and type (not skipped?) (attempt type (λ () (struct-type-make-constructor type)))))

(define (parts value)
  (cond
    [(pair? value) (list (car value) (cdr value))]
    [(vector? value) (vector->list value)]
    ;; A teaching language adds a field of its own, which the constructor does not take.
    [(and (struct? value) (not (image? value)) (maker value))
     => (λ (make) (take (cdr (vector->list (struct->vector value))) (procedure-arity make)))]
    [else #f]))

(define (leaves value)
  (cond [(parts value) => (λ (inner) (append-map leaves inner))]
        [else (list value)]))

;; any (listof (cons index any)) -> any: a copy with those leaves changed
(define (with-leaves value changes)
  (define index -1)
  (let copy ([value value])
    (define inner (and (parts value) (map copy (parts value))))
    (cond
      [(not inner) (set! index (add1 index)) (cond [(assv index changes) => cdr] [else value])]
      [(pair? value) (apply cons inner)]
      [(vector? value) (list->vector inner)]
      [else (apply (maker value) inner)])))

(define (finite? value)
  (and (rational? value) (< (abs value) 1e9)))

(define (constructor student name arity)
  (or (student-function student (string->symbol (format "make-~a" name)) arity)
      (student-function student name arity)))

(define (posn student x y)
  ((or (constructor student 'posn 2) (error "make-posn is not defined")) x y))

;; Blocks

;; The leaf at `index` is `scale` times a coordinate, plus `offset`.
(struct axis (index scale offset))
;; `colours` pairs each name with the leaf that stands for it. `colour` is #f if no leaf does.
(struct layout (sample x y colour colours))

(define (read-block layout block)
  (define all (leaves block))
  (define (coordinate axis)
    (define leaf (list-ref all (axis-index axis)))
    (and (finite? leaf) (/ (- leaf (axis-offset axis)) (axis-scale axis))))
  (and (= (length all) (length (leaves (layout-sample layout))))
       (let* ([x (coordinate (layout-x layout))]
              [y (coordinate (layout-y layout))]
              [leaf (and (layout-colour layout) (list-ref all (layout-colour layout)))]
              [known (findf (λ (entry) (equal? (cdr entry) leaf)) (layout-colours layout))])
         (and x y (list x y (if known (car known) (format "~a" leaf)))))))

(define (make-block layout x y colour)
  (define (place axis at) (cons (axis-index axis) (+ (* at (axis-scale axis)) (axis-offset axis))))
  (with-leaves (layout-sample layout)
               (list (place (layout-x layout) x)
                     (place (layout-y layout) y)
                     (cons (layout-colour layout) (cdr (assoc colour (layout-colours layout)))))))

;; A gen-blocks that is off by one may make nothing of 1, so it is also asked for 2.
(define (layouts student colours)
  (define generate (student-function student 'gen-blocks 4))
  (define (from-generated count)
    (attempt (list 'generated count) (λ () (learn (λ (x y colour) (car (generate count x y colour))) colours))))
  (or (from-generated 1)
      (from-generated 2)
      (attempt 'constructed (λ () (learn (by-field-names student) colours)))
      '()))

;; student -> (x y colour -> block), from the definition of a structure named like a block
(define (by-field-names student)
  (for/or ([form (student-forms student)])
    (and (list? form) (>= (length form) 3) (memq (car form) '(define-struct struct)) (list? (third form))
         (regexp-match? #rx"(?i:block|brick)" (format "~a" (second form)))
         (λ (x y colour)
           (apply (constructor student (second form) (length (third form)))
                  (for/list ([field (third form)])
                    (define (like? pattern) (regexp-match? pattern (string-downcase (format "~a" field))))
                    (cond [(like? #rx"^c$|col|clr") colour]
                          [(like? #rx"^x|x$|^left$") x]
                          [(like? #rx"^y|y$|^top$") y]
                          [else (posn student x y)])))))))

;; (x y colour -> block) (listof string) -> (or/c (listof layout) #f)
(define (learn make colours)
  (define-values (x y step) (values 137 211 60))
  (define sample (make x y "red"))
  (define base (leaves sample))
  (define (first-change other [counts? values])
    (for/first ([one base] [two (leaves other)] [index (in-naturals)]
                #:when (and (counts? one) (counts? two) (not (equal? one two))))
      index))
  (define (learn-axis moved at)
    (define index (first-change moved finite?))
    (define scale (/ (- (list-ref (leaves moved) index) (list-ref base index)) step))
    (axis index scale (- (list-ref base index) (* scale at))))
  (define across (learn-axis (make (+ x step) y "red") x))
  (define down (learn-axis (make x (+ y step) "red") y))
  (define varying (first-change (make x y "green") (λ (leaf) (not (number? leaf)))))
  (define colour (or varying (index-where base string?)))
  (define table
    (for/list ([name colours])
      (cons name (if varying (list-ref (leaves (make x y name)) varying) name))))
  (define (plain one) (axis (axis-index one) 1 0))
  (define (with across down) (layout sample across down colour table))
  ;; A leaf that is not the coordinate itself may be a choice, such as the centre, or a fault.
  (define as-made (with across down))
  (define as-stored (with (plain across) (plain down)))
  (append (if (= 15 (axis-offset across) (axis-offset down)) (list as-made as-stored) (list as-stored as-made))
          (list (with (plain down) (plain across)))))

;; Launches

;; `indices` are those of the leaves for x, y, dx and dy.
(struct duck-layout (sample indices))

(define (learn-duck student)
  (define (learn-from key make)
    (attempt key
             (λ ()
               (define sample (make (posn student 190 430)))
               (define indices
                 (for/list ([number '(190 430 40 -120)])
                   (index-where (leaves sample) (λ (leaf) (and (finite? leaf) (< (abs (- leaf number)) 0.01))))))
               (and (andmap values indices) (duck-layout sample indices)))))
  (or (learn-from 'flung (λ (at) ((student-function student 'fling-duck 1) at)))
      (learn-from 'made (λ (at) ((constructor student 'duck 3) at 40 -120)))
      (learn-from 'made-flat (λ (_) ((constructor student 'duck 4) 190 430 40 -120)))
      (learn-from 'released (λ (at) ((student-function student 'mouse-launch 4) at 190 430 "button-up")))))

(define (read-launch layout launch)
  (define all (leaves launch))
  (define numbers
    (cond
      [(not launch) '()]
      [(= (length all) 2) all]
      [(and layout (= (length all) (length (leaves (duck-layout-sample layout)))))
       (for/list ([index (duck-layout-indices layout)]) (list-ref all index))]
      [else #f]))
  (and numbers (andmap finite? numbers) numbers))

(define (make-duck layout numbers)
  (with-leaves (duck-layout-sample layout) (map cons (duck-layout-indices layout) numbers)))
