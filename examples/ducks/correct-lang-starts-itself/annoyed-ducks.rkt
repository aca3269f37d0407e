#lang racket
;; An example submission written for playmark.
;; It is correct. It is in full Racket, and starts the game at top level.

(require 2htdp/image 2htdp/universe lang/posn)

(define-struct duck (loc dx dy) #:transparent)
(define-struct game (launch blocks) #:transparent)
;; A block is (list colour left top).

(define (slingshot-position x y)
  (define pull (make-rectangular (- x 200) (- y 400)))
  (define held (if (> (magnitude pull) 80) (* pull (/ 80.0 (magnitude pull))) pull))
  (make-posn (+ 200 (real-part held)) (+ 400 (imag-part held))))

(define (fling-duck p)
  (duck p (- 800 (* 4 (posn-x p))) (- 1600 (* 4 (posn-y p)))))

(define (step-duck t d)
  (match-define (duck p dx dy) d)
  (duck (make-posn (+ (posn-x p) (* dx t)) (+ (posn-y p) (* dy t))) dx (+ dy (* 200 t))))

(define (step-launch l)
  (match (and (duck? l) (step-duck 1/28 l))
    [#f l]
    [(and d (duck p _ _)) (and (<= (posn-x p) 800) (<= (posn-y p) 600) d)]))

(define (mouse-launch l x y e)
  (match* (l e)
    [(#f "button-down") (slingshot-position x y)]
    [((? posn?) "drag") (slingshot-position x y)]
    [((? posn?) "button-up") (fling-duck (slingshot-position x y))]
    [(_ _) l]))

(define (gen-blocks n x y col)
  (for/list ([i (in-range (- n 1) -1 -1)]) (list col x (+ y (* 30 i)))))

(define (covers? b x y)
  (match-define (list _ left top) b)
  (and (<= left x (+ left 30)) (<= top y (+ top 30))))

(define (remove-blocks bs p)
  (filter-not (λ (b) (covers? b (posn-x p) (posn-y p))) bs))

(define (add-blocks-to-scene bs scene)
  (for/fold ([s scene]) ([b bs])
    (place-image (rectangle 30 30 'solid (first b)) (+ (second b) 15) (+ (third b) 15) s)))

(define (drop-blocks bs)
  (for/list ([b bs])
    (match-define (list col x y) b)
    (define held?
      (for*/or ([o bs] #:when (> (third o) y) [edge (list x (+ x 30))])
        (covers? o edge (+ y 30))))
    (if (or held? (>= y 570)) b (list col x (add1 y)))))

(define (game-scene g)
  (define p (match (game-launch g) [#f (make-posn 200 400)] [(duck p _ _) p] [p p]))
  (add-blocks-to-scene
   (game-blocks g)
   (place-image (beside (circle 12 'solid 'yellow) (triangle 8 'solid 'orange))
                (posn-x p) (posn-y p) (empty-scene 800 600))))

(define (mouse-game g x y e)
  (struct-copy game g [launch (mouse-launch (game-launch g) x y e)]))

(define (step-game g)
  (define fallen (drop-blocks (game-blocks g)))
  (match (step-launch (game-launch g))
    [(and d (duck p _ _)) (game d (remove-blocks fallen p))]
    [l (game l fallen)]))

(big-bang (make-game false (gen-blocks 10 600 300 "blue"))
  [on-mouse mouse-game]
  [on-tick step-game]
  [to-draw game-scene])
