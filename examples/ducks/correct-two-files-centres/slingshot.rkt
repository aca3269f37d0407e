#lang racket
;; Part of an example submission written for playmark: the earlier homework.
(require 2htdp/image 2htdp/universe)
(provide (all-defined-out))

(define-struct posn (x y))
(define-struct duck (dx dy loc))

(define (slingshot-position x y)
  (define pull (make-rectangular (- x 200) (- y 400)))
  (define held (if (> (magnitude pull) 80) (make-polar 80 (angle pull)) pull))
  (make-posn (+ 200 (real-part held)) (+ 400 (imag-part held))))

(define (fling-duck p)
  (make-duck (* 4 (- 200 (posn-x p))) (* 4 (- 400 (posn-y p))) p))

(define (step-launch l)
  (cond
    [(duck? l)
     (define x (+ (posn-x (duck-loc l)) (/ (duck-dx l) 28.0)))
     (define y (+ (posn-y (duck-loc l)) (/ (duck-dy l) 28.0)))
     (and (< x 800) (< y 600) (make-duck (duck-dx l) (+ (duck-dy l) (/ 200 28.0)) (make-posn x y)))]
    [else l]))

(define (mouse-scene l x y e)
  (cond
    [(and (not l) (mouse=? e "button-down")) (slingshot-position x y)]
    [(and (posn? l) (mouse=? e "drag")) (slingshot-position x y)]
    [(and (posn? l) (mouse=? e "button-up")) (fling-duck (slingshot-position x y))]
    [else l]))

(define (launch-scene l)
  (define at (cond [(duck? l) (duck-loc l)] [l l] [else (make-posn 200 400)]))
  (place-image (ellipse 40 26 "solid" "gold") (posn-x at) (posn-y at)
               (add-line (empty-scene 800 600 "skyblue") 200 400 (posn-x at) (posn-y at) "brown")))
