#lang racket/base
;; Calls the handout's functions for the referee, and reports what they give. It judges nothing.
;;
;; A request is a list: a name from `answer`, and its arguments. A reply is {"fine": RESULT},
;; {"missing": [NAME, ARITY, DEFINED-NAMES]}, {"odd": [NAME, WANTED, VALUE]} or {"unread": WHAT}.
;; A block is [X, Y, COLOUR]. A launch is 0, 2 or 4 numbers: waiting, dragging or flying.

(require (only-in 2htdp/image image? image-height image-width)
         json
         racket/list
         "ducks-data.rkt"
         "ducks-mended.rkt"
         "ducks-pixels.rkt"
         "student.rkt")

(provide answer   ; student jsexpr -> jsexpr
         wanted)  ; (listof symbol)

(define wanted '(gen-blocks remove-blocks add-blocks-to-scene game-scene mouse-game step-game drop-blocks))

;; What `prepare` learns, once.
(define student #f)
(define colours '())
(define layout #f)
(define duck #f)
(define sound (hasheq))

;; The student's own values: now, and before the last step.
(define launch #f)
(define blocks '())
(define launch-before #f)
(define blocks-before '())

;; For each function that the last request replaced, a thunk that puts it back.
(define replaced '())

;; Raised to end a request early.
(struct refusal exn:fail (reply))

(define (refuse kind detail)
  (raise (refusal "refused" (current-continuation-marks) (hasheq kind detail))))

(define (answer submission request)
  (set! student submission)
  (put-back!)
  (define action
    (case (car request)
      [("prepare") prepare]
      [("generate") (λ wall (show-blocks 'gen-blocks (apply call 'gen-blocks wall)))]
      [("start") start]
      [("set-launch") (λ (numbers) (set! launch (make-launch numbers)) (set! blocks blocks-before) (json-null))]
      [("remove") (λ (x y) (change-blocks 'remove-blocks (posn student (exact x) (exact y))))]
      [("drop") (λ () (change-blocks 'drop-blocks))]
      [("tick") tick]
      [("undo") (λ () (set!-values (launch blocks) (values launch-before blocks-before)) (json-null))]
      [("mouse") (λ event (apply change-game 'mouse-game event))]
      [("own-tick") (λ () (own-launch 'step-launch))]
      [("own-mouse") (λ event (apply own-launch 'mouse-launch event))]
      [("own-blocks") own-blocks]
      [("own-touch") own-touch]
      [("draw-blocks") draw-blocks]
      [("blocks-alone") blocks-alone]
      [("draw-game") draw-game]
      [("own-drawing") own-drawing]))
  (with-handlers ([refusal? refusal-reply])
    (hasheq 'fine (apply action (cdr request)))))

(define (function name arity)
  (or (attempt (list name arity)
               (λ ()
                 (or (student-function student name arity)
                     (case name
                       [(make-game) (constructor student 'game arity)]
                       ;; This is the handout's own name for it.
                       [(mouse-launch) (student-function student 'mouse-scene arity)]
                       [else #f]))))
      (refuse 'missing (list (symbol->string name) arity (map (λ (name) (format "~a" name)) (student-names student))))))

(define (call name . arguments)
  (apply (function name (length arguments)) arguments))

(define (odd name wanted value)
  (refuse 'odd (list (symbol->string name) wanted (parameterize ([error-print-width 200]) (format "~e" value)))))

;; A script's decimals are exact, as they would be in a teaching language.
(define (exact number)
  (string->number (number->string number) 10 'number-or-false 'decimal-as-exact))

;; Learning

;; A function that never ends costs one request, and is not tried again.
(define (prepare names)
  (set! colours names)
  (set! duck (learn-duck student))
  (define candidates (layouts student names))
  (set! layout (and (pair? candidates) (cdr (argmax car (for/list ([one candidates]) (cons (votes one) one))))))
  ;; Another function is judged against one of these only if it does its job in the plainest case.
  (define (try name test) (set! sound (hash-set sound name (attempt (list 'sound name) test))))
  (define (lone) (list (make-block layout 300 200 "red")))
  (define (left-by x y) (length (call 'remove-blocks (lone) (posn student x y))))
  (try 'step-launch (λ () (> (car (read-launch duck (call 'step-launch (make-launch '(300 300 280 0))))) 300)))
  (try 'mouse-launch (λ () (pair? (read-launch duck (call 'mouse-launch #f 190 410 "button-down")))))
  (try 'remove-blocks (λ () (and (= (left-by 310 210) 0) (= (left-by 500 500) 1))))
  (try 'drop-blocks (λ () (> (second (read-block layout (car (call 'drop-blocks (lone))))) 200)))
  (student-reset!)
  (random-seed 0)
  (json-null))

;; How many of the student's other functions find a block where this layout puts it.
(define (votes candidate)
  (define (lone) (list (make-block candidate 300 200 "red")))
  (define (removed?)
    (for/and ([at '((302 202) (328 228))])
      (null? (call 'remove-blocks (lone) (apply posn student at)))))
  (define (drawn?)
    (define white (plain-scene "white"))
    (define corner (car (changes (call 'add-blocks-to-scene (lone) white) white '())))
    (and (<= 198 (first corner) 202) (<= 298 (second corner) 302)))
  (count values (list (attempt (list 'removed candidate) removed?) (attempt (list 'drawn candidate) drawn?))))

;; Blocks and launches, in and out

(define (known-layout)
  (or layout (refuse 'unread "block")))

(define (show-blocks name value)
  (define read (and (list? value) (for/list ([block value] [_ 1000]) (read-block (known-layout) block))))
  (unless (and read (andmap values read))
    (odd name "a list of blocks" value))
  (for/list ([block read])
    (list (exact->inexact (first block)) (exact->inexact (second block)) (third block))))

(define (show-launch name value)
  (map exact->inexact (or (read-launch duck value) (odd name "a launch: false, a posn or a duck" value))))

(define (make-launch numbers)
  (case (length numbers)
    [(0) #f]
    [(2) (apply posn student (map exact numbers))]
    [else (make-duck (or duck (refuse 'unread "duck")) (map exact numbers))]))

;; The student's own wall if it is right, in the student's order; or else one made for them.
(define (make-wall count x y colour)
  (if (generates? count x y colour)
      (call 'gen-blocks count x y colour)
      (for/list ([block (right-wall count x y colour)]) (apply make-block (known-layout) block))))

(define (right-wall count x y colour)
  (for/list ([place count]) (list x (+ y (* 30 place)) colour)))

;; Only the first case to ask makes the trial, so the trial must leave no trace.
(define (generates? count x y colour)
  (define right (right-wall count x y colour))
  (define (is-right? wall)
    (define read (sort (map (λ (block) (read-block layout block)) wall) < #:key second))
    (and (= (length read) count)
         (for/and ([one read] [other right])
           (and (= (first one) x) (= (second one) (second other)) (equal? (third one) colour)))))
  (attempt (list 'wall count x y colour) (λ () (student-reset!) (is-right? (call 'gen-blocks count x y colour)))))

;; The handout puts the launch first. A student's fields may have other names, or the other order.
(define (in-game-order fields)
  (define (swapped?) (null? (call 'game-launch (call 'make-game #f '()))))
  (if (attempt 'swapped swapped?) (reverse fields) fields))

(define (make-game launch blocks)
  (apply call 'make-game (in-game-order (list launch blocks))))

;; Steps

(define (start seed numbers walls)
  (for ([wall walls]) (apply generates? wall))
  (student-reset!)
  (random-seed seed)
  (set! blocks (append-map (λ (wall) (apply make-wall wall)) walls))
  (set! launch (make-launch numbers))
  (show-blocks 'gen-blocks blocks))

(define (change-blocks name . arguments)
  (set! blocks (apply call name blocks arguments))
  (show-blocks name blocks))

(define (change-game name . arguments)
  (set!-values (launch-before blocks-before) (values launch blocks))
  (define game (apply call name (make-game launch blocks) arguments))
  (unless (call 'game? game)
    (odd name "a game" game))
  (set!-values (launch blocks) (apply values (in-game-order (parts game))))
  (list (show-launch name launch) (show-blocks name blocks)))

(define (tick mended?)
  (when mended?
    (set! replaced (list (student-replace! student 'remove-blocks (right-remove-blocks (known-layout)))
                         (student-replace! student 'drop-blocks (right-drop-blocks (known-layout))))))
  (change-game 'step-game))

;; The next request does this, since one that meets a limit never reaches its own end.
(define (put-back!)
  (for ([undo replaced]) (undo))
  (set! replaced '()))

;; What the earlier homework makes of the launch before the last step, or null.
(define (own-launch name . arguments)
  (if (hash-ref sound name) (show-launch name (apply call name launch-before arguments)) (json-null)))

;; The blocks before the last step, put through the student's own parts 6 and 2 as asked, or null.
(define (own-blocks drop? smash?)
  (define (dropped) (if drop? (call 'drop-blocks blocks-before) blocks-before))
  (define (centre) (apply posn student (take (read-launch duck launch) 2)))
  (if (and (or (not drop?) (hash-ref sound 'drop-blocks)) (or (not smash?) (hash-ref sound 'remove-blocks)))
      (show-blocks 'step-game (if smash? (call 'remove-blocks (dropped) (centre)) (dropped)))
      (json-null)))

;; Whether the student's own part 2 removes a block at x, y for any of the points, or null.
(define (own-touch x y points)
  (if (hash-ref sound 'remove-blocks)
      (for/or ([point points])
        (null? (call 'remove-blocks (list (make-block (known-layout) x y "red")) (apply posn student point))))
      (json-null)))

;; Scenes

(define (scene-from name . arguments)
  (define scene (apply call name arguments))
  (if (image? scene) scene (odd name "a scene" scene)))

(define (game-scene launch blocks)
  (scene-from 'game-scene (make-game launch blocks)))

;; It has one block in a corner, since a game with none may be drawn as won.
(define (nearly-empty-scene)
  (game-scene launch (list (make-block (known-layout) 3 3 "black"))))

(define (draw-blocks colour)
  (define scene (scene-from 'add-blocks-to-scene blocks (plain-scene colour)))
  (list (image-width scene) (image-height scene) (changes scene (plain-scene colour) colours)))

(define (blocks-alone colour)
  (define (with blocks) (scene-from 'add-blocks-to-scene blocks (plain-scene colour)))
  (changes (with blocks) (with '()) colours))

;; What the blocks add to the scene, and what changes when the duck is somewhere else.
(define (draw-game elsewhere mended?)
  (when mended?
    (set! replaced (list (student-replace! student 'add-blocks-to-scene (right-add-blocks-to-scene (known-layout))))))
  (define scene (game-scene launch blocks))
  (list (changes scene (nearly-empty-scene) colours)
        (changes scene (game-scene (make-launch (if duck elsewhere (take elsewhere 2))) blocks) '())))

(define (own-drawing)
  (define base (nearly-empty-scene))
  (changes (scene-from 'add-blocks-to-scene blocks base) base colours))
